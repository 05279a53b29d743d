name: gnorms
pull: []

# `prefect deploy --all` registers these for a process work pool named gnorms. Set GNORMS_STUDY to a
# study's absolute path first, for the schedules and as each form's default.
deployments:
  - name: ingest
    entrypoint: gnorms.flows.studies.ingest
    work_pool: {name: gnorms}
    parameters:
      study: "{{ $GNORMS_STUDY }}"
      patient: true
    schedules:
      - interval: 900
    concurrency_limit: {limit: 1, collision_strategy: CANCEL_NEW}

  - name: norms
    entrypoint: gnorms.flows.studies.norms
    work_pool: {name: gnorms}
    parameters:
      study: "{{ $GNORMS_STUDY }}"

  - name: bias
    entrypoint: gnorms.flows.studies.bias
    work_pool: {name: gnorms}
    parameters:
      study: "{{ $GNORMS_STUDY }}"

  - name: monitor
    entrypoint: gnorms.flows.studies.monitor
    work_pool: {name: gnorms}
    parameters:
      study: "{{ $GNORMS_STUDY }}"
    schedules:
      - interval: 86400

  - name: quality
    entrypoint: gnorms.flows.studies.quality
    work_pool: {name: gnorms}
    parameters:
      study: "{{ $GNORMS_STUDY }}"
    schedules:
      - interval: 86400
