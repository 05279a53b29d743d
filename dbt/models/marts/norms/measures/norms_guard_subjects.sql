{{ guard_subjects(ref('norms_guard_texts')) }}
