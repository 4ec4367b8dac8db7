script_tests += files('demo_server_test.py')
