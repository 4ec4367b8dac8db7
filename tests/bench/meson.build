# Programs that time a layer in process. `./run bench` builds them.
probes = [
  executable('grid-probe', 'grid_probe.c', dependencies: layer['map'], build_by_default: false),
  executable('planner-probe', 'planner_probe.c', dependencies: [layer['store'], layer['map'], jansson],
             build_by_default: false),
]
alias_target('probes', probes)
