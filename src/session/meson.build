sources = files(
  'basics.c',
  'commands.c',
  'events.c',
  'extensions.c',
  'files.c',
  'fill.c',
  'help.c',
  'interpreter.c',
  'keeper.c',
  'kept_file.c',
  'protocol_commands.c',
  'receiver.c',
  'replay.c',
  'rule_commands.c',
  'rules.c',
  'sender.c',
  'session.c',
  'settings.c',
  'syntax.c',
  'timers.c',
  'values.c',
  'variables.c',
  'wording.c',
)
uses = [layer['wire'], layer['match'], layer['nav'], layer['text'], libm]
subdir('mapper')
subdir('maze')
