sources += files(
  'chat.c',
  'display_settings.c',
  'gauge.c',
)
