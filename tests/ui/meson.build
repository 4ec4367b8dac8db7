unit_tests += files(
  'canvas_test.c',
  'editor_test.c',
  'grid_picture_test.c',
  'history_test.c',
  'map_test.c',
  'screen_parts_test.c',
  'scrollback_test.c',
  'text_view_test.c',
)
script_tests += files(
  'grid_editor_test.py',
  'input_test.py',
  'map_screen_test.py',
  'panes_test.py',
  'screen_test.py',
)
