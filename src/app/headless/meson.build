sources += files(
  'headless.c',
  'input.c',
  'json.c',
  'output.c',
  'speech.c',
)
