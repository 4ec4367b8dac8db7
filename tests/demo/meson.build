unit_tests += files('game_test.c', 'world_test.c')
