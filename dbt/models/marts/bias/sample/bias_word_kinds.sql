{{ word_kinds(ref('bias_written'), source('study', 'raw_known_words'), source('study', 'raw_bias_settings')) }}
