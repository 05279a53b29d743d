{{ event_days(ref('norms_windows')) }}
