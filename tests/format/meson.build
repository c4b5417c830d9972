c_tests = ['damage', 'riscv']
