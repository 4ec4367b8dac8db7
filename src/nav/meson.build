sources = files(
  'ahead.c',
  'answers.c',
  'explore.c',
  'explorer.c',
  'fit.c',
  'goal.c',
  'locator.c',
  'mapper.c',
  'nav.c',
  'page.c',
  'probe.c',
  'reader.c',
  'reply.c',
  'room_data.c',
  'senses.c',
  'setback.c',
  'sighting.c',
  'tracker.c',
  'twins.c',
  'walker.c',
)
uses = [layer['map'], layer['text'], jansson]
subdir('maze')
