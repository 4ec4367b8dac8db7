sources += files(
  'formats.c',
  'hmm_extras.c',
  'hmm_read.c',
  'hmm_write.c',
  'hmz.c',
  'notation_read.c',
  'notation_write.c',
)
