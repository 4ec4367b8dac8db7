sources = files(
  'context.c',
  'context_graph.c',
  'direction.c',
  'edit.c',
  'graph.c',
  'journal.c',
  'map.c',
  'pool.c',
  'record.c',
  'record_schema.c',
  'room.c',
  'room_index.c',
)
uses = [layer['base'], jansson, libzip, libm]
subdir('formats')
