unit_tests:
  - name: the_placebo_blanks_its_own_pronoun
    model: paper_blanked
    given:
      - input: ref('paper_candidates')
        rows:
          - {pair: placebo, part: a, place: 1, sentence: 0, tokens: "we know she's mum", wording: 1}
          - {pair: placebo, part: a, place: 2, sentence: 0, tokens: "we ran", wording: 2, drop_reason: not_drawn}
      - input: ref('norms_blanked')
        rows: []
      - input: ref('paper_units')
        rows: []
      - input: source('study', 'raw_pronouns')
        rows:
          - {pair: gender, token: "she's", replacement: "___ 's"}
          - {pair: placebo, token: we, replacement: ___}
      - input: source('study', 'raw_masks')
        rows: [{token: mum, replacement: <mum/dad>}]
    expect:
      rows: [{unmasked: "___ know she's mum", masked: "___ know she's <mum/dad>"}]
