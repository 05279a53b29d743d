gnorms:
  target: study
  outputs:
    study:
      type: duckdb
      path: "{{ env_var('GNORMS_WAREHOUSE', ':memory:') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('GNORMS_MEMORY', '1GB') }}"
        temp_directory: "{{ env_var('GNORMS_SPILL', '.tmp') }}"
      settings:
        TimeZone: UTC
        preserve_insertion_order: false
