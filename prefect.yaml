name: gnorms
pull: []

deployments:
  - name: norms
    description: Run a norms study. `study` is the absolute path of its folder.
    entrypoint: gnorms.flows.norms.norms
    work_pool:
      name: gnorms

  - name: bias
    description: Run a bias study. `study` is the absolute path of its folder.
    entrypoint: gnorms.flows.bias.bias
    work_pool:
      name: gnorms
