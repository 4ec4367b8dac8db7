unit_tests += files('migrate_test.c', 'store_test.c')
script_tests += files('faults_test.py', 'kill_test.py')
