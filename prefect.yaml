name: gnorms
pull: []

deployments:
  - name: norms
    description: Run a norms study. `study` is the absolute path of its folder.
    entrypoint: gnorms.flows.norms.norms
    work_pool:
      name: gnorms
