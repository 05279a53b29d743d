{{ labelled_units(ref('norms_units'), "'gender'") }}
