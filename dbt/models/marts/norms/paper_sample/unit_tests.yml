unit_tests:
  - name: the_placebo_blanks_its_own_pronoun
    model: paper_blanked
    given:
      - input: ref('paper_candidates')
        rows:
          - {pair: placebo, part: a, place: 1, sentence: 0, written: "We know she's mum", wording: 1}
          - {pair: placebo, part: a, place: 2, sentence: 0, written: "we ran", wording: 2, drop_reason: not_drawn}
      - input: source('study', 'raw_paper_pronouns')
        rows:
          - {pair: gender, token: "she's", replacement: "___ 's"}
          - {pair: placebo, token: we, replacement: ___}
      - input: source('study', 'raw_paper_masks')
        rows: [{token: mum, replacement: <mum/dad>}]
    expect:
      rows: [{unmasked: "___ know she's mum", masked: "___ know she's <mum/dad>"}]
