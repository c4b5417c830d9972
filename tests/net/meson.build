c_tests = ['checks', 'fault_spec', 'proxy', 'queue']
