gnorms:
  target: study
  outputs:
    study:
      type: duckdb
      path: "{{ env_var('GNORMS_WAREHOUSE') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('GNORMS_MEMORY') }}"
        temp_directory: "{{ env_var('GNORMS_SPILL') }}"
      settings:
        TimeZone: UTC
        preserve_insertion_order: false
