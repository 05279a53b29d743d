{{ study_days(ref('norms_window')) }}
