script_tests += files('demo_play_test.py', 'demo_server_test.py', 'recipes_test.py', 'rehearsal_test.py')
