{{ text_units(ref('norms_pronoun_posts')) }}
