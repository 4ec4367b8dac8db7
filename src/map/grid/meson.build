sources += files(
  'files.c',
  'frontier.c',
  'grid.c',
  'honeycomb.c',
  'map_grids.c',
  'picture.c',
  'route.c',
  'search.c',
  'straighten.c',
)
uses += zlib
