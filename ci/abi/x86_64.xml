<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libhil.so.0'>
  <elf-function-symbols>
    <elf-symbol name='hil_arguments_add' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_arguments_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_arguments_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_arguments_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_arguments_words' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backoff_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backoff_limits_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_add' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_frame' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_to_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_backtrace_unwind_riscv' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_blame_exit_status' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_blame_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_boot_offset' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_console' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_disconnect' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_failed' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_flash' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_flash_file' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_holds' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_judge' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_last_flash' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_note_erase' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_note_rig_error' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_port' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_recover' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_reset' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_save' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_set_baud' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_set_config' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_set_log' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_set_retries' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_board_version' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_allow' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_fail_on' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_set_elf' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_set_settle' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_set_timeout' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_check_until' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_boot_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cancel_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cancel_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cancel_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cancel_request' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cancel_set_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_case_type_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_chip_at' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_chip_by_id' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_chip_by_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_chip_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_add' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_add_port' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_prefer' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_cancel' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_even_offline' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_even_unrecorded' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_evidence' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_label' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_limit' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_claim_set_log' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_accept' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_check_unreported' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_confirm' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_dismiss' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_end_scope' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_expect' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_expected' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_expecting' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_expecting_since' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_forbid_reboots' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_peek' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_position' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_seek' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_settle' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_stream' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_watch' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_console_write' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_decode' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_get_info' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_load' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_register' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_task' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_to_core' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_coredump_to_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_corrupt_mode_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cursor_fd' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cursor_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cursor_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cursor_offset' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cursor_read' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cursor_seek' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cursor_take' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_get_result' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_run' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_set_banner' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_set_boot_time' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_set_off_time' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_set_stream' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_cycle_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_damage_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_deadline_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_deadline_in' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_deadline_left' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_deadline_within' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_draw_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_draw_compare' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_draw_measure' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_draw_save' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_duration_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_elf_match_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_blame' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_clear' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_code' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_copy' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_errno' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_message' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_prefix' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_set' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_set_blame' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_error_set_errno' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_copy' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_after' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_baud' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_before' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_chip' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_compress' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_connect_attempts' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_erase_all' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_flash_size' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_force' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_log' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_progress' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_reply_timeout' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_sacrificial' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_stub' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_stub_dir' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_table_offset' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_config_set_write_all' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_connect' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_erase' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_erase_chip' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_erase_partition' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_finish' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_get_info' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_get_region' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_get_report' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_get_retry' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_info_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_job_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_job_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_job_plan' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_phase_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_read' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_read_partition' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_read_table' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_report_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_reset' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_verify' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_write' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_esp_write_partition' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_add' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_add_modbus' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_add_proxy' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_add_rail' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_add_stream' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_attach' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_attach_bytes' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_begin' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_end' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_finish' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_join' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_new_file' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_path' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_retain' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_evidence_status' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_add' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_gaps' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_group' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_group_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_match' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_matched' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_origin' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_reject' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_expect_set_all' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_fault_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_fault_kind_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_fault_kind_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_fault_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_fault_to_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_file_read' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_file_write' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_abandon' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_attach' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_esp' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_get_result' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_run' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_run_all' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_size_bytes' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_size_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_flash_watch' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_image_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_image_get_info' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_image_load' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_image_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_image_rewrite' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_image_segment' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_image_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leak_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leak_limits_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_acquire' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_board' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_environment' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_evidence' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_expiry' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_flash' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_flash_file' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_get' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_move' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_port' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_prepare' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_rail' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_release' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_share' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_lease_token' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leftover_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leftover_label' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leftover_new_netem' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leftover_new_program' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leftover_remove' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_leftovers_sweep' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_mark_kind_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_addressing_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_add_callback' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_add_device' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_add_fault' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_check_fault' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_clear_fault' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_fault_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_get' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_record' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_set' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_set_identity' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_start' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_stop' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_bus_verdict' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_set_capture' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_set_echo' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_set_gap_checks' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_set_latency' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_set_record_size' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_set_rs485' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_config_set_turnaround' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_expect_none' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_expect_retries' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_fd' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_next' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_poll' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_cursor_position' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_event_kind_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_event_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_event_to_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_exception_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_map_find' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_map_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_map_load' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_map_point' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_map_size' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_map_summary' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_map_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_exception' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_mask_write' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_read' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_record' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_request' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_write' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_write_one' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_master_write_read' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_monitor_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_order_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_point_decode' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_point_encode' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_point_encode_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_point_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_record_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_record_end' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_record_first' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_selftest_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_selftest_run' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_selftest_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_selftest_verdict' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_t15' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_t35' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_table_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_modbus_table_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_notice_blame' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_notice_compose' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_notice_compose_exercise' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_notice_post' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_now' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_number_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_damaged' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_find' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_get' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_load' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_nvs_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_case_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_derive' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_run' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_set_cuts' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_set_image' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_set_rail' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_set_ready' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_set_rejected' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_set_settle' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_set_timeout' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_state_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_ota_state_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_otadata_active' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_otadata_boot_choice' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_otadata_entry' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_otadata_select' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_parity_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_parity_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_find' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_find_offset' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_find_type' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_get' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_load' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_parse' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_parse_flash' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_save' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_to_binary' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_to_csv' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_partitions_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_add_bytes' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_add_file' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_add_path' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_check_board' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_check_table' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_get_image' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_get_info' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_region' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_region_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_rewrite' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_set_chip' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_set_flash_frequency' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_set_flash_mode' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_set_flash_size' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_plan_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_config_add_backend' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_config_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_config_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_config_set_baud' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_config_set_framing' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_config_set_idle_lines' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_fd' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_get_info' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_get_settings' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_read' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_reopen' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_set_baud' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_set_lines' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_write' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_port_write_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_add_fault' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_address' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_check_struck' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_clear_fault' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_event_kind_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_event_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_expect_backoff' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_expect_connection' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_expect_reconnect' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_fault_strikes' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_first_event' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_mark_fd' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_mark_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_mark_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_mark_time' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_mark_wait' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_next_event' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_port' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_read_event' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_set_one_way' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_proxy_wait_connected' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_add_stream' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_changed_at' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_config_add_argument' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_config_add_backend' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_config_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_config_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_config_set_board' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_config_set_max_volts' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_dip' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_get_info' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_get_status' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_hold' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_list_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_list_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_list_get' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_list_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_list_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_lock' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_measure' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_ramp' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_remove_stream' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_restore' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_set_amps' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_set_log' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_set_volts' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_status_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_switch' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rail_unlock' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_reconnect_fault_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_report_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_report_get_info' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_report_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_report_timeline_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_report_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_report_write_html' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_restart_brownout' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_restart_check_cause' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_restart_wake' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_result_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_board_at' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_board_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_board_counts' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_board_matches' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_board_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_default_path' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_draft' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_find_board' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_find_bus' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_flashes_by_command' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_load' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_path' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_set_offline' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_set_online' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_holder' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_job' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_offline' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_offline_by_hand' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_read' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_status_waiter' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_rig_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_seed_choose' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_series_add' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_series_add_samples' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_series_align' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_series_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_series_get_trend' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_series_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_series_sink' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_sleep' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_slots_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_add' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_allow_reboots' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_get_trend' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_run' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_soak_set_silence' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_storage_corrupt' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_storage_read_nvs' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_storage_read_slots' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_storage_select' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_config_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_config_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_config_set_history' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_config_set_return_time' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_config_set_spool' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_connected' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_copy' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_end' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_get_mark' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_mark' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_mark_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_port' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_start' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_status' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_stream_time_of' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_symbols_close' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_symbols_compare' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_symbols_open' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_symbols_sha256' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_text_printable' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_text_redact' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_arm' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_disarm' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_get_shot' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_on_byte' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_on_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_repeat' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_set_cut' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_set_delay' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_set_dip' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_set_seed' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_set_until' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_to_text' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_trigger_wait' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_add_board' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_add_failure' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_case_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_clear_selection' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_collect' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_get_case' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_get_result' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_list' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_result_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_run' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_run_case' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_select' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_set_log' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_set_reset_each' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_set_run_ignored' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_set_stage_faults' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_set_timeout' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_step_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_to_junit' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_unity_write_junit' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_count_matches' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_device_at' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_device_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_device_find' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_explain_access' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_get_latency' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_hub_port_at' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_hub_port_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_hub_port_find' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_locate' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_matches' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_path_within' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_scan' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_select' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_serial_at' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_serial_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_set_latency' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_wait_device' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_wait_serial' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_watch_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_watch_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_usb_watch_wait' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_verdict_name' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_version' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_wait_fd' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_add_elf' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_add_signature' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_allow' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_annotate' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_boot_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_fault_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_feed' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_finish' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_free' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_get_boot' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_get_coredump' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_get_fault' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_get_note' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_new' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_reboot_count' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_scan' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_watch_to_json' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='hil_window_check' version='LIBHIL_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='../../libhil/board/boot.c' language='LANG_C11'>
    <typedef-decl name='hil_boot_check' type-id='53e9fb1c' id='cc5c0cad'/>
    <pointer-type-def type-id='cc5c0cad' size-in-bits='64' id='5d95d7aa'/>
    <pointer-type-def type-id='5d95d7aa' size-in-bits='64' id='d2e23e80'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd77f'/>
    <class-decl name='hil_boot_check' is-struct='yes' visibility='default' is-declaration-only='yes' id='53e9fb1c'/>
    <function-decl name='hil_boot_check_new' mangled-name='hil_boot_check_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_new@@LIBHIL_0.1'>
      <parameter type-id='d2e23e80'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_boot_check_free' mangled-name='hil_boot_check_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_free@@LIBHIL_0.1'>
      <parameter type-id='5d95d7aa'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_boot_check_until' mangled-name='hil_boot_check_until' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_until@@LIBHIL_0.1'>
      <parameter type-id='5d95d7aa'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_boot_check_fail_on' mangled-name='hil_boot_check_fail_on' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_fail_on@@LIBHIL_0.1'>
      <parameter type-id='5d95d7aa'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_boot_check_allow' mangled-name='hil_boot_check_allow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_allow@@LIBHIL_0.1'>
      <parameter type-id='5d95d7aa'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_boot_check_set_elf' mangled-name='hil_boot_check_set_elf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_set_elf@@LIBHIL_0.1'>
      <parameter type-id='5d95d7aa'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_boot_check_set_timeout' mangled-name='hil_boot_check_set_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_set_timeout@@LIBHIL_0.1'>
      <parameter type-id='5d95d7aa'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_boot_check_set_settle' mangled-name='hil_boot_check_set_settle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_check_set_settle@@LIBHIL_0.1'>
      <parameter type-id='5d95d7aa'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/flash.c' language='LANG_C11'>
    <class-decl name='hil_flash_result' size-in-bits='640' is-struct='yes' visibility='default' id='2e01ad99'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flashed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flash_error' type-id='aef6461a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='booted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='boot_error' type-id='aef6461a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='restarted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='boot_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='boot_time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='elf' type-id='eb9666e9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_flash' type-id='659b2b1f' id='22855bd8'/>
    <typedef-decl name='hil_flash_result' type-id='2e01ad99' id='19182fe4'/>
    <qualified-type-def type-id='cc5c0cad' const='yes' id='27599b1d'/>
    <pointer-type-def type-id='27599b1d' size-in-bits='64' id='290f5795'/>
    <qualified-type-def type-id='22855bd8' const='yes' id='6045f608'/>
    <pointer-type-def type-id='6045f608' size-in-bits='64' id='b0227786'/>
    <qualified-type-def type-id='19182fe4' const='yes' id='3d09f754'/>
    <pointer-type-def type-id='3d09f754' size-in-bits='64' id='94b09b5a'/>
    <pointer-type-def type-id='22855bd8' size-in-bits='64' id='e03f6177'/>
    <qualified-type-def type-id='e03f6177' const='yes' id='57315624'/>
    <pointer-type-def type-id='57315624' size-in-bits='64' id='50aa780a'/>
    <pointer-type-def type-id='e03f6177' size-in-bits='64' id='60c64567'/>
    <class-decl name='hil_boot_check' is-struct='yes' visibility='default' is-declaration-only='yes' id='53e9fb1d'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd780'/>
    <class-decl name='hil_esp_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8fac581'/>
    <class-decl name='hil_watch' is-struct='yes' visibility='default' is-declaration-only='yes' id='008cca66'/>
    <class-decl name='hil_flash' is-struct='yes' visibility='default' is-declaration-only='yes' id='659b2b1f'/>
    <function-decl name='hil_flash_new' mangled-name='hil_flash_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_new@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='93c24f99'/>
      <parameter type-id='60c64567'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_flash_free' mangled-name='hil_flash_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_free@@LIBHIL_0.1'>
      <parameter type-id='e03f6177'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_flash_attach' mangled-name='hil_flash_attach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_attach@@LIBHIL_0.1'>
      <parameter type-id='e03f6177'/>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='3c1c03c7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_flash_abandon' mangled-name='hil_flash_abandon' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_abandon@@LIBHIL_0.1'>
      <parameter type-id='e03f6177'/>
      <parameter type-id='c3a929db'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_flash_run' mangled-name='hil_flash_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_run@@LIBHIL_0.1'>
      <parameter type-id='e03f6177'/>
      <parameter type-id='95811669'/>
      <parameter type-id='290f5795'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_flash_run_all' mangled-name='hil_flash_run_all' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_run_all@@LIBHIL_0.1'>
      <parameter type-id='50aa780a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='95811669'/>
      <parameter type-id='290f5795'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_flash_get_result' mangled-name='hil_flash_get_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_get_result@@LIBHIL_0.1'>
      <parameter type-id='b0227786'/>
      <return type-id='94b09b5a'/>
    </function-decl>
    <function-decl name='hil_flash_esp' mangled-name='hil_flash_esp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_esp@@LIBHIL_0.1'>
      <parameter type-id='b0227786'/>
      <return type-id='0e96fd04'/>
    </function-decl>
    <function-decl name='hil_flash_watch' mangled-name='hil_flash_watch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_watch@@LIBHIL_0.1'>
      <parameter type-id='b0227786'/>
      <return type-id='7ceb685c'/>
    </function-decl>
    <function-decl name='hil_flash_to_json' mangled-name='hil_flash_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_to_json@@LIBHIL_0.1'>
      <parameter type-id='b0227786'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/restart.c' language='LANG_C11'>
    <class-decl name='hil_console' is-struct='yes' visibility='default' is-declaration-only='yes' id='c423d194'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd781'/>
    <class-decl name='hil_rail' is-struct='yes' visibility='default' is-declaration-only='yes' id='242b5177'/>
    <function-decl name='hil_restart_brownout' mangled-name='hil_restart_brownout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_restart_brownout@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='f8875623'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_restart_wake' mangled-name='hil_restart_wake' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_restart_wake@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='f8875623'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_restart_check_cause' mangled-name='hil_restart_check_cause' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_restart_check_cause@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/storage.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='b1857686' size-in-bits='25344' id='3dfeb834'>
      <subrange length='18' type-id='f0981eeb' id='489127f2'/>
    </array-type-def>
    <class-decl name='hil_slot' size-in-bits='1408' is-struct='yes' visibility='default' id='cd529b83'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='b01d7075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='image_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='project' type-id='12da2087' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='488'>
        <var-decl name='version' type-id='12da2087' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='752'>
        <var-decl name='elf_sha256' type-id='5ddd38d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='secure_version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='has_entry' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='sequence' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1376'>
        <var-decl name='state' type-id='03c25766' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_slots' size-in-bits='25472' is-struct='yes' visibility='default' id='290b7ad0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='selected' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='apps' type-id='3dfeb834' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_slot' type-id='cd529b83' id='b1857686'/>
    <typedef-decl name='hil_slots' type-id='290b7ad0' id='6a1a43af'/>
    <qualified-type-def type-id='6a1a43af' const='yes' id='f7a01e5f'/>
    <pointer-type-def type-id='f7a01e5f' size-in-bits='64' id='460ff22f'/>
    <pointer-type-def type-id='03c25766' size-in-bits='64' id='75a09fcd'/>
    <pointer-type-def type-id='6a1a43af' size-in-bits='64' id='52674b76'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd782'/>
    <class-decl name='hil_nvs' is-struct='yes' visibility='default' is-declaration-only='yes' id='c4a55384'/>
    <function-decl name='hil_ota_state_name' mangled-name='hil_ota_state_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_state_name@@LIBHIL_0.1'>
      <parameter type-id='03c25766'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_ota_state_parse' mangled-name='hil_ota_state_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_state_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='75a09fcd'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_storage_read_nvs' mangled-name='hil_storage_read_nvs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_storage_read_nvs@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='26bd3498'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_storage_read_slots' mangled-name='hil_storage_read_slots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_storage_read_slots@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='52674b76'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_slots_to_json' mangled-name='hil_slots_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_slots_to_json@@LIBHIL_0.1'>
      <parameter type-id='460ff22f'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_storage_select' mangled-name='hil_storage_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_storage_select@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='03c25766'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/power/config.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1024' id='e3204322'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1280' id='96a7173e'>
      <subrange length='160' type-id='f0981eeb' id='d20f9a26'/>
    </array-type-def>
    <enum-decl name='hil_rail_state' id='468b7578'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_RAIL_UNKNOWN' value='0'/>
      <enumerator name='HIL_RAIL_OFF' value='1'/>
      <enumerator name='HIL_RAIL_ON' value='2'/>
    </enum-decl>
    <class-decl name='hil_rail_address' size-in-bits='448' is-struct='yes' visibility='default' id='9387aca8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='target' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='remote' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='password' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='values' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arguments' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='board' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rail_info' size-in-bits='2368' is-struct='yes' visibility='default' id='4c9a3624'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='device' type-id='96a7173e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='channel' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='holdable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1320'>
        <var-decl name='adjustable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1328'>
        <var-decl name='ganged' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1336'>
        <var-decl name='needs_holder' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='model' type-id='e3204322' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rail_ops' size-in-bits='1152' is-struct='yes' visibility='default' id='5a776c04'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='version' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='scheme' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='options' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='invertible' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='caveat' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='open' type-id='5dcae8d9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='close' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='hold' type-id='62579a4e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='connect' type-id='62579a4e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='disconnect' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='get' type-id='3b33ca8a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='check' type-id='51b5e9aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='set' type-id='51b5e9aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='get_volts' type-id='65d147cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='set_volts' type-id='810fb629' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='get_amps' type-id='65d147cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='set_amps' type-id='810fb629' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='measure' type-id='2a091b03' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rail_reading' size-in-bits='192' is-struct='yes' visibility='default' id='aa7b6aec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='volts' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='amps' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time' type-id='566e3e03' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_rail_address' type-id='9387aca8' id='a4c8af89'/>
    <typedef-decl name='hil_rail_config' type-id='53bd9476' id='50388c39'/>
    <typedef-decl name='hil_rail_info' type-id='4c9a3624' id='c673ca0f'/>
    <typedef-decl name='hil_rail_ops' type-id='5a776c04' id='e43c4ee5'/>
    <typedef-decl name='hil_rail_reading' type-id='aa7b6aec' id='accffbf9'/>
    <typedef-decl name='hil_rail_state' type-id='468b7578' id='16b054ec'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='a4c8af89' const='yes' id='e3fb2019'/>
    <pointer-type-def type-id='e3fb2019' size-in-bits='64' id='1753b049'/>
    <qualified-type-def type-id='e43c4ee5' const='yes' id='01f00e95'/>
    <pointer-type-def type-id='01f00e95' size-in-bits='64' id='cbe736ad'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='50388c39' size-in-bits='64' id='56994b1c'/>
    <pointer-type-def type-id='56994b1c' size-in-bits='64' id='89516602'/>
    <pointer-type-def type-id='c673ca0f' size-in-bits='64' id='9715fc12'/>
    <pointer-type-def type-id='accffbf9' size-in-bits='64' id='4578eb9a'/>
    <pointer-type-def type-id='16b054ec' size-in-bits='64' id='f021917d'/>
    <pointer-type-def type-id='35919a25' size-in-bits='64' id='5dcae8d9'/>
    <pointer-type-def type-id='85c57fe8' size-in-bits='64' id='51b5e9aa'/>
    <pointer-type-def type-id='8223d3bb' size-in-bits='64' id='65d147cf'/>
    <pointer-type-def type-id='dd58d7ed' size-in-bits='64' id='810fb629'/>
    <pointer-type-def type-id='aa18042f' size-in-bits='64' id='2a091b03'/>
    <pointer-type-def type-id='63c6fc70' size-in-bits='64' id='3b33ca8a'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd783'/>
    <function-decl name='hil_rail_config_new' mangled-name='hil_rail_config_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_config_new@@LIBHIL_0.1'>
      <parameter type-id='89516602'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_config_free' mangled-name='hil_rail_config_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_config_free@@LIBHIL_0.1'>
      <parameter type-id='56994b1c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_rail_config_set_max_volts' mangled-name='hil_rail_config_set_max_volts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_config_set_max_volts@@LIBHIL_0.1'>
      <parameter type-id='56994b1c'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_config_set_board' mangled-name='hil_rail_config_set_board' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_config_set_board@@LIBHIL_0.1'>
      <parameter type-id='56994b1c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_config_add_argument' mangled-name='hil_rail_config_add_argument' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_config_add_argument@@LIBHIL_0.1'>
      <parameter type-id='56994b1c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_config_add_backend' mangled-name='hil_rail_config_add_backend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_config_add_backend@@LIBHIL_0.1'>
      <parameter type-id='56994b1c'/>
      <parameter type-id='cbe736ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_rail_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='53bd9476'/>
    <function-type size-in-bits='64' id='35919a25'>
      <parameter type-id='1753b049'/>
      <parameter type-id='9715fc12'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='85c57fe8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='8223d3bb'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='dd58d7ed'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='aa18042f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4578eb9a'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='63c6fc70'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f021917d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='04c38a44'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/power/open.c' language='LANG_C11'>
    <class-decl name='hil_rail_status' size-in-bits='256' is-struct='yes' visibility='default' id='c0b97cba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='state' type-id='16b054ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='volts' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='amps' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='most_volts' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_rail' type-id='242b5178' id='9d24ccb6'/>
    <typedef-decl name='hil_rail_status' type-id='c0b97cba' id='56bdd8bd'/>
    <qualified-type-def type-id='9d24ccb6' const='yes' id='343b56c6'/>
    <pointer-type-def type-id='343b56c6' size-in-bits='64' id='2569d584'/>
    <qualified-type-def type-id='50388c39' const='yes' id='c67eea09'/>
    <pointer-type-def type-id='c67eea09' size-in-bits='64' id='9cca9519'/>
    <qualified-type-def type-id='56bdd8bd' const='yes' id='084f2f6d'/>
    <pointer-type-def type-id='084f2f6d' size-in-bits='64' id='5ba76cc5'/>
    <pointer-type-def type-id='9d24ccb6' size-in-bits='64' id='2d9fdaff'/>
    <pointer-type-def type-id='2d9fdaff' size-in-bits='64' id='a7a57d4f'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd784'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc6f'/>
    <function-decl name='hil_rail_open' mangled-name='hil_rail_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_open@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9cca9519'/>
      <parameter type-id='a7a57d4f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_close' mangled-name='hil_rail_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_close@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_rail_name' mangled-name='hil_rail_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_name@@LIBHIL_0.1'>
      <parameter type-id='2569d584'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_rail_changed_at' mangled-name='hil_rail_changed_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_changed_at@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <return type-id='566e3e03'/>
    </function-decl>
    <function-decl name='hil_rail_get_info' mangled-name='hil_rail_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_get_info@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <return type-id='c673ca0f'/>
    </function-decl>
    <function-decl name='hil_rail_set_log' mangled-name='hil_rail_set_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_set_log@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='787b4c45'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_rail_add_stream' mangled-name='hil_rail_add_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_add_stream@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_remove_stream' mangled-name='hil_rail_remove_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_remove_stream@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='3c1c03c7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_rail_status_to_json' mangled-name='hil_rail_status_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_status_to_json@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='5ba76cc5'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_rail' is-struct='yes' visibility='default' is-declaration-only='yes' id='242b5178'/>
    <function-type size-in-bits='64' id='6eec64b9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='2e7ecd4d'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/commands.c' language='LANG_C11'>
    <class-decl name='hil_rig' is-struct='yes' visibility='default' is-declaration-only='yes' id='99755477'/>
    <function-decl name='hil_rig_flashes_by_command' mangled-name='hil_rig_flashes_by_command' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_flashes_by_command@@LIBHIL_0.1'>
      <parameter type-id='5cc2d18a'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/file.c' language='LANG_C11'>
    <class-decl name='hil_rig_adapter' size-in-bits='128' is-struct='yes' visibility='default' id='ad89c02f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='latency' type-id='566e3e03' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rig_board' size-in-bits='1984' is-struct='yes' visibility='default' id='fad80c78'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='chip' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tags' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tag_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='port' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='console' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='flash_baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='idle_lines' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='sacrificial' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='rail' type-id='263bab0d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='buses' type-id='ac59834d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='bus_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='instruments' type-id='03eb478a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='instrument_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='known_good' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='min_firmware' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='adapter' type-id='1e49bc50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='erase' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='erase_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='hook' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='hook_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='retries' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='commands' type-id='881d64f7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rig_bus' size-in-bits='256' is-struct='yes' visibility='default' id='0cdd9af6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='port' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='parity' type-id='dc840eab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stop_bits' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='echo' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rig_command' size-in-bits='512' is-struct='yes' visibility='default' id='b70f2951'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='arguments' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='argument_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='timeout' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='status_blames' type-id='dbcf6409' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='timeout_blame' type-id='e666c0c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='other_blame' type-id='e666c0c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pattern' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='banner' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rig_commands' size-in-bits='192' is-struct='yes' visibility='default' id='4eddc086'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='flash' type-id='912463ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reset' type-id='912463ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='version' type-id='912463ec' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rig_instrument' size-in-bits='256' is-struct='yes' visibility='default' id='dd5daf89'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='uri' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='options' type-id='3f95ea2e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='option_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rig_option' size-in-bits='128' is-struct='yes' visibility='default' id='2e0d78d1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_rig_rail' size-in-bits='448' is-struct='yes' visibility='default' id='6c5f2580'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='uri' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='arguments' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='argument_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_volts' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='off_time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='banner' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='volts' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_rig_adapter' type-id='ad89c02f' id='1e49bc50'/>
    <typedef-decl name='hil_rig_board' type-id='fad80c78' id='01ec247f'/>
    <typedef-decl name='hil_rig_bus' type-id='0cdd9af6' id='cbdb8ba5'/>
    <typedef-decl name='hil_rig_command' type-id='b70f2951' id='e221bdfe'/>
    <typedef-decl name='hil_rig_commands' type-id='4eddc086' id='881d64f7'/>
    <typedef-decl name='hil_rig_instrument' type-id='dd5daf89' id='6de06d54'/>
    <typedef-decl name='hil_rig_option' type-id='2e0d78d1' id='0beb4d80'/>
    <typedef-decl name='hil_rig_rail' type-id='6c5f2580' id='263bab0d'/>
    <qualified-type-def type-id='e666c0c9' const='yes' id='ff9ff559'/>
    <pointer-type-def type-id='ff9ff559' size-in-bits='64' id='dbcf6409'/>
    <qualified-type-def type-id='01ec247f' const='yes' id='99eaf2ef'/>
    <pointer-type-def type-id='99eaf2ef' size-in-bits='64' id='11dc2c1f'/>
    <qualified-type-def type-id='cbdb8ba5' const='yes' id='14fef3b5'/>
    <pointer-type-def type-id='14fef3b5' size-in-bits='64' id='ac59834d'/>
    <qualified-type-def type-id='e221bdfe' const='yes' id='4b632fce'/>
    <pointer-type-def type-id='4b632fce' size-in-bits='64' id='912463ec'/>
    <qualified-type-def type-id='6de06d54' const='yes' id='088cf8a4'/>
    <pointer-type-def type-id='088cf8a4' size-in-bits='64' id='03eb478a'/>
    <qualified-type-def type-id='0beb4d80' const='yes' id='8c0101f0'/>
    <pointer-type-def type-id='8c0101f0' size-in-bits='64' id='3f95ea2e'/>
    <pointer-type-def type-id='82a41434' size-in-bits='64' id='13daae1f'/>
    <pointer-type-def type-id='13daae1f' size-in-bits='64' id='76403d6f'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd785'/>
    <function-decl name='hil_rig_default_path' mangled-name='hil_rig_default_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_default_path@@LIBHIL_0.1'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_rig_load' mangled-name='hil_rig_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_load@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='76403d6f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rig_free' mangled-name='hil_rig_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_free@@LIBHIL_0.1'>
      <parameter type-id='13daae1f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_rig_path' mangled-name='hil_rig_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_path@@LIBHIL_0.1'>
      <parameter type-id='5cc2d18a'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_rig_board_count' mangled-name='hil_rig_board_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_board_count@@LIBHIL_0.1'>
      <parameter type-id='5cc2d18a'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_rig_board_at' mangled-name='hil_rig_board_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_board_at@@LIBHIL_0.1'>
      <parameter type-id='5cc2d18a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='11dc2c1f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/file_json.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd786'/>
    <class-decl name='hil_rig' is-struct='yes' visibility='default' is-declaration-only='yes' id='99755478'/>
    <function-decl name='hil_rig_board_to_json' mangled-name='hil_rig_board_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_board_to_json@@LIBHIL_0.1'>
      <parameter type-id='11dc2c1f'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rig_to_json' mangled-name='hil_rig_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_to_json@@LIBHIL_0.1'>
      <parameter type-id='5cc2d18a'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/coredump.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='264' id='12da2087'>
      <subrange length='33' type-id='f0981eeb' id='6a5934df'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='520' id='5ddd38d2'>
      <subrange length='65' type-id='f0981eeb' id='b50e2e4a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='49a7d81b' size-in-bits='5120' id='f339efe6'>
      <subrange length='40' type-id='f0981eeb' id='8f80b239'/>
    </array-type-def>
    <class-decl name='hil_coredump' size-in-bits='1856' is-struct='yes' visibility='default' id='2e201b52'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='info' type-id='373ab9e4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='core' type-id='c2acb343' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='memory' type-id='5407f356' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='tasks' type-id='bbcd7477' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='reason' type-id='c2acb343' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='elf_sha256' type-id='5ddd38d2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_coredump_info' size-in-bits='576' is-struct='yes' visibility='default' id='48c6f4d3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chip' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='revision' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='checksum' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='elf_sha256' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='elf' type-id='eb9666e9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reason' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='line' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='task_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_register' size-in-bits='128' is-struct='yes' visibility='default' id='b738f222'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_task' size-in-bits='256' is-struct='yes' visibility='default' id='e698b506'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='handle' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='crashed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='register_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='backtrace' type-id='235fb3d8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hili_task' size-in-bits='5696' is-struct='yes' visibility='default' id='7555991f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='task' type-id='fb1c5ccf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='12da2087' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='registers' type-id='f339efe6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_coredump' type-id='2e201b52' id='1ad8cf37'/>
    <typedef-decl name='hil_coredump_info' type-id='48c6f4d3' id='373ab9e4'/>
    <typedef-decl name='hil_register' type-id='b738f222' id='49a7d81b'/>
    <typedef-decl name='hil_task' type-id='e698b506' id='fb1c5ccf'/>
    <typedef-decl name='hili_buffer' type-id='9319473c' id='c2acb343'/>
    <typedef-decl name='hili_memory' type-id='2b528ffd' id='5407f356'/>
    <typedef-decl name='hili_task' type-id='7555991f' id='246e0584'/>
    <qualified-type-def type-id='1ad8cf37' const='yes' id='ec73fc47'/>
    <pointer-type-def type-id='ec73fc47' size-in-bits='64' id='a7965f97'/>
    <qualified-type-def type-id='373ab9e4' const='yes' id='b7ee21f4'/>
    <pointer-type-def type-id='b7ee21f4' size-in-bits='64' id='69df507a'/>
    <qualified-type-def type-id='49a7d81b' const='yes' id='e3286b0b'/>
    <pointer-type-def type-id='e3286b0b' size-in-bits='64' id='b9a0a4f3'/>
    <qualified-type-def type-id='fb1c5ccf' const='yes' id='cccc72bf'/>
    <pointer-type-def type-id='cccc72bf' size-in-bits='64' id='fad8608f'/>
    <pointer-type-def type-id='1ad8cf37' size-in-bits='64' id='b249bf80'/>
    <pointer-type-def type-id='b249bf80' size-in-bits='64' id='5418b89e'/>
    <pointer-type-def type-id='246e0584' size-in-bits='64' id='bbcd7477'/>
    <class-decl name='hil_backtrace' is-struct='yes' visibility='default' is-declaration-only='yes' id='d149e7c1'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd787'/>
    <class-decl name='hil_symbols' is-struct='yes' visibility='default' is-declaration-only='yes' id='1d8112dc'/>
    <class-decl name='hili_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='9319473c'/>
    <function-decl name='hil_coredump_parse' mangled-name='hil_coredump_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_parse@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='5418b89e'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_coredump_load' mangled-name='hil_coredump_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_load@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='5418b89e'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_coredump_free' mangled-name='hil_coredump_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_free@@LIBHIL_0.1'>
      <parameter type-id='b249bf80'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_coredump_decode' mangled-name='hil_coredump_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_decode@@LIBHIL_0.1'>
      <parameter type-id='b249bf80'/>
      <parameter type-id='af40bd2a'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_coredump_get_info' mangled-name='hil_coredump_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_get_info@@LIBHIL_0.1'>
      <parameter type-id='a7965f97'/>
      <return type-id='69df507a'/>
    </function-decl>
    <function-decl name='hil_coredump_task' mangled-name='hil_coredump_task' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_task@@LIBHIL_0.1'>
      <parameter type-id='a7965f97'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='fad8608f'/>
    </function-decl>
    <function-decl name='hil_coredump_register' mangled-name='hil_coredump_register' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_register@@LIBHIL_0.1'>
      <parameter type-id='a7965f97'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b9a0a4f3'/>
    </function-decl>
    <class-decl name='hili_memory' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b528ffd'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/base/error.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='hil_blame' id='bdcc3bad'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_BLAME_NONE' value='0'/>
      <enumerator name='HIL_BLAME_RIG' value='1'/>
      <enumerator name='HIL_BLAME_FIRMWARE' value='2'/>
      <enumerator name='HIL_BLAME_USAGE' value='3'/>
      <enumerator name='HIL_BLAME_UNKNOWN' value='4'/>
    </enum-decl>
    <enum-decl name='hil_result' id='0d119e2f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_OK' value='0'/>
      <enumerator name='HIL_ERR_INVALID' value='1'/>
      <enumerator name='HIL_ERR_NOT_FOUND' value='2'/>
      <enumerator name='HIL_ERR_BUSY' value='3'/>
      <enumerator name='HIL_ERR_PERMISSION' value='4'/>
      <enumerator name='HIL_ERR_TIMEOUT' value='5'/>
      <enumerator name='HIL_ERR_CANCELLED' value='6'/>
      <enumerator name='HIL_ERR_IO' value='7'/>
      <enumerator name='HIL_ERR_DISCONNECTED' value='8'/>
      <enumerator name='HIL_ERR_PROTOCOL' value='9'/>
      <enumerator name='HIL_ERR_UNSUPPORTED' value='10'/>
      <enumerator name='HIL_ERR_REFUSED' value='11'/>
      <enumerator name='HIL_ERR_UNVERIFIED' value='12'/>
      <enumerator name='HIL_ERR_FAULT' value='13'/>
      <enumerator name='HIL_ERR_FAILED' value='14'/>
      <enumerator name='HIL_ERR_OVERRUN' value='15'/>
      <enumerator name='HIL_ERR_LIMIT' value='16'/>
      <enumerator name='HIL_ERR_NO_MEMORY' value='17'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='hil_blame' type-id='bdcc3bad' id='e666c0c9'/>
    <typedef-decl name='hil_error' type-id='b5ccd788' id='7051f324'/>
    <typedef-decl name='hil_result' type-id='0d119e2f' id='c3a929db'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='7051f324' const='yes' id='73935994'/>
    <pointer-type-def type-id='73935994' size-in-bits='64' id='aef6461a'/>
    <pointer-type-def type-id='7051f324' size-in-bits='64' id='8f7ed0e7'/>
    <pointer-type-def type-id='8f7ed0e7' size-in-bits='64' id='b1a2b2b7'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd788'/>
    <function-decl name='hil_error_code' mangled-name='hil_error_code' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_code@@LIBHIL_0.1'>
      <parameter type-id='aef6461a'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_error_blame' mangled-name='hil_error_blame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_blame@@LIBHIL_0.1'>
      <parameter type-id='aef6461a'/>
      <return type-id='e666c0c9'/>
    </function-decl>
    <function-decl name='hil_error_errno' mangled-name='hil_error_errno' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_errno@@LIBHIL_0.1'>
      <parameter type-id='aef6461a'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='hil_error_message' mangled-name='hil_error_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_message@@LIBHIL_0.1'>
      <parameter type-id='aef6461a'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_error_free' mangled-name='hil_error_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_free@@LIBHIL_0.1'>
      <parameter type-id='8f7ed0e7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_error_clear' mangled-name='hil_error_clear' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_clear@@LIBHIL_0.1'>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_error_set' mangled-name='hil_error_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_set@@LIBHIL_0.1'>
      <parameter type-id='b1a2b2b7'/>
      <parameter type-id='c3a929db'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_error_set_errno' mangled-name='hil_error_set_errno' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_set_errno@@LIBHIL_0.1'>
      <parameter type-id='b1a2b2b7'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_error_prefix' mangled-name='hil_error_prefix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_prefix@@LIBHIL_0.1'>
      <parameter type-id='b1a2b2b7'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_error_set_blame' mangled-name='hil_error_set_blame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_set_blame@@LIBHIL_0.1'>
      <parameter type-id='b1a2b2b7'/>
      <parameter type-id='e666c0c9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_error_copy' mangled-name='hil_error_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_error_copy@@LIBHIL_0.1'>
      <parameter type-id='b1a2b2b7'/>
      <parameter type-id='aef6461a'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/base/file.c' language='LANG_C11'>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd789'/>
    <function-decl name='hil_file_read' mangled-name='hil_file_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_file_read@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_file_write' mangled-name='hil_file_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_file_write@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/base/wait.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='short int' size-in-bits='16' id='95e97e5f'/>
    <class-decl name='hil_deadline' size-in-bits='192' is-struct='yes' visibility='default' id='45ad0703'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='at' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cancel' type-id='89df4f91' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='finishing' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_cancel' type-id='02ff3349' id='325b6170'/>
    <typedef-decl name='hil_deadline' type-id='45ad0703' id='4474d132'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <qualified-type-def type-id='325b6170' const='yes' id='d116f6a0'/>
    <pointer-type-def type-id='d116f6a0' size-in-bits='64' id='b1261b3e'/>
    <pointer-type-def type-id='325b6170' size-in-bits='64' id='89df4f91'/>
    <pointer-type-def type-id='89df4f91' size-in-bits='64' id='c58a8361'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd78a'/>
    <class-decl name='hil_cancel' is-struct='yes' visibility='default' is-declaration-only='yes' id='02ff3349'/>
    <function-decl name='hil_now' mangled-name='hil_now' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_now@@LIBHIL_0.1'>
      <return type-id='566e3e03'/>
    </function-decl>
    <function-decl name='hil_cancel_new' mangled-name='hil_cancel_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cancel_new@@LIBHIL_0.1'>
      <parameter type-id='c58a8361'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_cancel_free' mangled-name='hil_cancel_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cancel_free@@LIBHIL_0.1'>
      <parameter type-id='89df4f91'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cancel_request' mangled-name='hil_cancel_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cancel_request@@LIBHIL_0.1'>
      <parameter type-id='89df4f91'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cancel_count' mangled-name='hil_cancel_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cancel_count@@LIBHIL_0.1'>
      <parameter type-id='b1261b3e'/>
      <return type-id='f0981eec'/>
    </function-decl>
    <function-decl name='hil_cancel_set_check' mangled-name='hil_cancel_set_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cancel_set_check@@LIBHIL_0.1'>
      <parameter type-id='89df4f91'/>
      <parameter type-id='b7f9d8e6'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_deadline_in' mangled-name='hil_deadline_in' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_deadline_in@@LIBHIL_0.1'>
      <parameter type-id='566e3e03'/>
      <parameter type-id='89df4f91'/>
      <return type-id='4474d132'/>
    </function-decl>
    <function-decl name='hil_deadline_within' mangled-name='hil_deadline_within' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_deadline_within@@LIBHIL_0.1'>
      <parameter type-id='4474d132'/>
      <parameter type-id='566e3e03'/>
      <return type-id='4474d132'/>
    </function-decl>
    <function-decl name='hil_deadline_left' mangled-name='hil_deadline_left' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_deadline_left@@LIBHIL_0.1'>
      <parameter type-id='4474d132'/>
      <return type-id='566e3e03'/>
    </function-decl>
    <function-decl name='hil_deadline_check' mangled-name='hil_deadline_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_deadline_check@@LIBHIL_0.1'>
      <parameter type-id='4474d132'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_wait_fd' mangled-name='hil_wait_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_wait_fd@@LIBHIL_0.1'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5f'/>
      <parameter type-id='4474d132'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_sleep' mangled-name='hil_sleep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_sleep@@LIBHIL_0.1'>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/cycle.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1600' id='ed3da487'>
      <subrange length='200' type-id='f0981eeb' id='53119c2f'/>
    </array-type-def>
    <class-decl name='hil_cycle_result' size-in-bits='1856' is-struct='yes' visibility='default' id='88b1c9f9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='confirmed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='on' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='left_bus' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='attempts' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='off_time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='detail' type-id='ed3da487' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='cut_at' type-id='566e3e03' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_cycle' type-id='53e4933f' id='764b647c'/>
    <typedef-decl name='hil_cycle_result' type-id='88b1c9f9' id='17504158'/>
    <qualified-type-def type-id='764b647c' const='yes' id='bc18c32c'/>
    <pointer-type-def type-id='bc18c32c' size-in-bits='64' id='20fb0272'/>
    <qualified-type-def type-id='17504158' const='yes' id='8fc90d88'/>
    <pointer-type-def type-id='8fc90d88' size-in-bits='64' id='fb807606'/>
    <pointer-type-def type-id='764b647c' size-in-bits='64' id='53a9e3d7'/>
    <pointer-type-def type-id='53a9e3d7' size-in-bits='64' id='b171e747'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd78b'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc70'/>
    <class-decl name='hil_cycle' is-struct='yes' visibility='default' is-declaration-only='yes' id='53e4933f'/>
    <function-decl name='hil_cycle_new' mangled-name='hil_cycle_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_new@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='b171e747'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_cycle_free' mangled-name='hil_cycle_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_free@@LIBHIL_0.1'>
      <parameter type-id='53a9e3d7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cycle_set_stream' mangled-name='hil_cycle_set_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_set_stream@@LIBHIL_0.1'>
      <parameter type-id='53a9e3d7'/>
      <parameter type-id='3c1c03c7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cycle_set_off_time' mangled-name='hil_cycle_set_off_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_set_off_time@@LIBHIL_0.1'>
      <parameter type-id='53a9e3d7'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cycle_set_boot_time' mangled-name='hil_cycle_set_boot_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_set_boot_time@@LIBHIL_0.1'>
      <parameter type-id='53a9e3d7'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cycle_set_banner' mangled-name='hil_cycle_set_banner' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_set_banner@@LIBHIL_0.1'>
      <parameter type-id='53a9e3d7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_cycle_run' mangled-name='hil_cycle_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_run@@LIBHIL_0.1'>
      <parameter type-id='53a9e3d7'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_cycle_get_result' mangled-name='hil_cycle_get_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_get_result@@LIBHIL_0.1'>
      <parameter type-id='20fb0272'/>
      <return type-id='fb807606'/>
    </function-decl>
    <function-decl name='hil_cycle_to_json' mangled-name='hil_cycle_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cycle_to_json@@LIBHIL_0.1'>
      <parameter type-id='20fb0272'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/dice.c' language='LANG_C11'>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd78c'/>
    <function-decl name='hil_seed_choose' mangled-name='hil_seed_choose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_seed_choose@@LIBHIL_0.1'>
      <parameter type-id='90421557'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/draw.c' language='LANG_C11'>
    <class-decl name='hil_draw' size-in-bits='448' is-struct='yes' visibility='default' id='6532066d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='longest_gap' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='volts' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='amps' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='peak_amps' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='coulombs' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_draw' type-id='6532066d' id='b5e2e38c'/>
    <typedef-decl name='hil_sample_fn' type-id='7582980a' id='e05aac55'/>
    <qualified-type-def type-id='b5e2e38c' const='yes' id='6e7a0b3c'/>
    <pointer-type-def type-id='6e7a0b3c' size-in-bits='64' id='001f73a2'/>
    <pointer-type-def type-id='b5e2e38c' size-in-bits='64' id='e234ce9d'/>
    <pointer-type-def type-id='5edf60b8' size-in-bits='64' id='7582980a'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd78d'/>
    <class-decl name='hil_rail' is-struct='yes' visibility='default' is-declaration-only='yes' id='242b5179'/>
    <function-decl name='hil_draw_measure' mangled-name='hil_draw_measure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_draw_measure@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='e05aac55'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e234ce9d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_draw_check' mangled-name='hil_draw_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_draw_check@@LIBHIL_0.1'>
      <parameter type-id='001f73a2'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_draw_save' mangled-name='hil_draw_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_draw_save@@LIBHIL_0.1'>
      <parameter type-id='001f73a2'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_draw_compare' mangled-name='hil_draw_compare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_draw_compare@@LIBHIL_0.1'>
      <parameter type-id='001f73a2'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-type size-in-bits='64' id='5edf60b8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/firing.c' language='LANG_C11'>
    <class-decl name='hil_shot' size-in-bits='512' is-struct='yes' visibility='default' id='7fc34a8f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='round' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='byte' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='delay' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='event_at' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fired_at' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='late' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='held' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='confirmed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='456'>
        <var-decl name='missed' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_trigger' size-in-bits='2496' is-struct='yes' visibility='default' id='06170751'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='rail' type-id='2d9fdaff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='console' type-id='693540a2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stream' type-id='3c1c03c7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cycle' type-id='53a9e3d7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='listener' type-id='0bf2d1a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='proxy' type-id='a4f93901' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='direction' type-id='b308705c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='least_byte' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='most_byte' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='hold' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='least_delay' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='most_delay' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='until' type-id='0bf2d1a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='dip_volts' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='dip_span' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='stop' type-id='89df4f91' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='hurry' type-id='89df4f91' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='thread' type-id='4051f5e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='running' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1760'>
        <var-decl name='done' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='mark' type-id='917623cb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='shot' type-id='0f62ff8a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='outcome' type-id='c3a929db' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='failure' type-id='8f7ed0e7' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_shot' type-id='7fc34a8f' id='0f62ff8a'/>
    <typedef-decl name='hil_step_fn' type-id='62579a4e' id='d3ad90ed'/>
    <typedef-decl name='hil_trigger' type-id='06170751' id='7e940fa2'/>
    <typedef-decl name='hili_listener' type-id='847ff89e' id='0bf2d1a9'/>
    <pointer-type-def type-id='7e940fa2' size-in-bits='64' id='c22862b9'/>
    <class-decl name='hil_cancel' is-struct='yes' visibility='default' is-declaration-only='yes' id='02ff334a'/>
    <class-decl name='hil_console' is-struct='yes' visibility='default' is-declaration-only='yes' id='c423d195'/>
    <class-decl name='hil_cycle' is-struct='yes' visibility='default' is-declaration-only='yes' id='53e49340'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd78e'/>
    <class-decl name='hil_proxy' is-struct='yes' visibility='default' is-declaration-only='yes' id='05abeb19'/>
    <class-decl name='hil_proxy_mark' is-struct='yes' visibility='default' is-declaration-only='yes' id='e25c9a8b'/>
    <class-decl name='hil_rail' is-struct='yes' visibility='default' is-declaration-only='yes' id='242b517a'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc71'/>
    <function-decl name='hil_trigger_arm' mangled-name='hil_trigger_arm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_arm@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_disarm' mangled-name='hil_trigger_disarm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_disarm@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_wait' mangled-name='hil_trigger_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_wait@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_repeat' mangled-name='hil_trigger_repeat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_repeat@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='d3ad90ed'/>
      <parameter type-id='d3ad90ed'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hili_listener' is-struct='yes' visibility='default' is-declaration-only='yes' id='847ff89e'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/soak.c' language='LANG_C11'>
    <class-decl name='hil_trend' size-in-bits='448' is-struct='yes' visibility='default' id='d1ad78ee'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='least' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='most' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='mean' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='slope' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='slope_error' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_soak' type-id='07c8b5d1' id='868e26bc'/>
    <typedef-decl name='hil_trend' type-id='d1ad78ee' id='ff7dbe75'/>
    <qualified-type-def type-id='868e26bc' const='yes' id='588dee8c'/>
    <pointer-type-def type-id='588dee8c' size-in-bits='64' id='0d6eaf52'/>
    <pointer-type-def type-id='868e26bc' size-in-bits='64' id='bac729d9'/>
    <pointer-type-def type-id='bac729d9' size-in-bits='64' id='fa870989'/>
    <pointer-type-def type-id='ff7dbe75' size-in-bits='64' id='3d699be4'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd78f'/>
    <class-decl name='hil_soak' is-struct='yes' visibility='default' is-declaration-only='yes' id='07c8b5d1'/>
    <function-decl name='hil_soak_new' mangled-name='hil_soak_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_new@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='fa870989'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_soak_free' mangled-name='hil_soak_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_free@@LIBHIL_0.1'>
      <parameter type-id='bac729d9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_soak_add' mangled-name='hil_soak_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_add@@LIBHIL_0.1'>
      <parameter type-id='bac729d9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='e05aac55'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_soak_set_silence' mangled-name='hil_soak_set_silence' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_set_silence@@LIBHIL_0.1'>
      <parameter type-id='bac729d9'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_soak_allow_reboots' mangled-name='hil_soak_allow_reboots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_allow_reboots@@LIBHIL_0.1'>
      <parameter type-id='bac729d9'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_soak_run' mangled-name='hil_soak_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_run@@LIBHIL_0.1'>
      <parameter type-id='bac729d9'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_soak_get_trend' mangled-name='hil_soak_get_trend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_get_trend@@LIBHIL_0.1'>
      <parameter type-id='0d6eaf52'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='3d699be4'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_soak_check' mangled-name='hil_soak_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_soak_check@@LIBHIL_0.1'>
      <parameter type-id='0d6eaf52'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/trigger.c' language='LANG_C11'>
    <qualified-type-def type-id='0f62ff8a' const='yes' id='00c528fa'/>
    <pointer-type-def type-id='00c528fa' size-in-bits='64' id='065f3f70'/>
    <qualified-type-def type-id='7e940fa2' const='yes' id='02218e92'/>
    <pointer-type-def type-id='02218e92' size-in-bits='64' id='12d3aba8'/>
    <pointer-type-def type-id='c22862b9' size-in-bits='64' id='38932d69'/>
    <class-decl name='hil_console' is-struct='yes' visibility='default' is-declaration-only='yes' id='c423d196'/>
    <class-decl name='hil_proxy' is-struct='yes' visibility='default' is-declaration-only='yes' id='05abeb1a'/>
    <class-decl name='hil_rail' is-struct='yes' visibility='default' is-declaration-only='yes' id='242b517b'/>
    <function-decl name='hil_trigger_new' mangled-name='hil_trigger_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_new@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='693540a2'/>
      <parameter type-id='38932d69'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_free' mangled-name='hil_trigger_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_free@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_trigger_on_text' mangled-name='hil_trigger_on_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_on_text@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_set_until' mangled-name='hil_trigger_set_until' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_set_until@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_on_byte' mangled-name='hil_trigger_on_byte' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_on_byte@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='a4f93901'/>
      <parameter type-id='b308705c'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_set_delay' mangled-name='hil_trigger_set_delay' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_set_delay@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_set_seed' mangled-name='hil_trigger_set_seed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_set_seed@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_trigger_set_cut' mangled-name='hil_trigger_set_cut' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_set_cut@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_set_dip' mangled-name='hil_trigger_set_dip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_set_dip@@LIBHIL_0.1'>
      <parameter type-id='c22862b9'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_trigger_get_shot' mangled-name='hil_trigger_get_shot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_get_shot@@LIBHIL_0.1'>
      <parameter type-id='12d3aba8'/>
      <return type-id='065f3f70'/>
    </function-decl>
    <function-decl name='hil_trigger_to_text' mangled-name='hil_trigger_to_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_trigger_to_text@@LIBHIL_0.1'>
      <parameter type-id='12d3aba8'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/ota/images.c' language='LANG_C11'>
    <enum-decl name='hil_ota_flaw' id='fc3386ab'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_OTA_FLAW_SHORT' value='0'/>
      <enumerator name='HIL_OTA_FLAW_FLIPPED' value='1'/>
      <enumerator name='HIL_OTA_FLAW_CHIP' value='2'/>
      <enumerator name='HIL_OTA_FLAW_PROJECT' value='3'/>
    </enum-decl>
    <typedef-decl name='hil_ota_flaw' type-id='fc3386ab' id='23197097'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd790'/>
    <function-decl name='hil_ota_derive' mangled-name='hil_ota_derive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_derive@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='23197097'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/ota/matrix.c' language='LANG_C11'>
    <enum-decl name='hil_ota_case' id='a1d56e05'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_OTA_CASE_GOOD' value='1'/>
      <enumerator name='HIL_OTA_CASE_PANIC' value='2'/>
      <enumerator name='HIL_OTA_CASE_SELF_TEST' value='3'/>
      <enumerator name='HIL_OTA_CASE_HANG' value='4'/>
      <enumerator name='HIL_OTA_CASE_DAMAGED' value='5'/>
      <enumerator name='HIL_OTA_CASE_POWER_CUT' value='6'/>
      <enumerator name='HIL_OTA_CASE_FOREIGN' value='7'/>
    </enum-decl>
    <typedef-decl name='hil_ota' type-id='66129ce7' id='346a8008'/>
    <typedef-decl name='hil_ota_case' type-id='a1d56e05' id='f6b7b2c1'/>
    <typedef-decl name='hil_ota_start_fn' type-id='f3fdca52' id='0f170884'/>
    <pointer-type-def type-id='346a8008' size-in-bits='64' id='f8e26b8f'/>
    <pointer-type-def type-id='f8e26b8f' size-in-bits='64' id='716f74bf'/>
    <class-decl name='hil_console' is-struct='yes' visibility='default' is-declaration-only='yes' id='c423d197'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd791'/>
    <class-decl name='hil_esp_config' size-in-bits='768' is-struct='yes' visibility='default' id='0083b778'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chip' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='before' type-id='bcb81f56' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='after' type-id='2a5d9fa1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flash_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='table_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='connect_attempts' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reply_timeout' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='stub' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='stub_set' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='stub_dir' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='sacrificial' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='456'>
        <var-decl name='force' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='464'>
        <var-decl name='erase_all' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='472'>
        <var-decl name='write_all' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='compress' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='logger' type-id='4f42051d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='progress' type-id='0515f2a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_proxy' is-struct='yes' visibility='default' is-declaration-only='yes' id='05abeb1b'/>
    <class-decl name='hil_rail' is-struct='yes' visibility='default' is-declaration-only='yes' id='242b517c'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc72'/>
    <function-decl name='hil_ota_case_name' mangled-name='hil_ota_case_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_case_name@@LIBHIL_0.1'>
      <parameter type-id='f6b7b2c1'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_ota_new' mangled-name='hil_ota_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_new@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='693540a2'/>
      <parameter type-id='93c24f99'/>
      <parameter type-id='a4f93901'/>
      <parameter type-id='0f170884'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='716f74bf'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_ota_free' mangled-name='hil_ota_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_free@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_ota_set_image' mangled-name='hil_ota_set_image' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_set_image@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='f6b7b2c1'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_ota_set_rail' mangled-name='hil_ota_set_rail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_set_rail@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_ota_set_cuts' mangled-name='hil_ota_set_cuts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_set_cuts@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_ota_set_timeout' mangled-name='hil_ota_set_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_set_timeout@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_ota_set_settle' mangled-name='hil_ota_set_settle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_set_settle@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_ota_set_ready' mangled-name='hil_ota_set_ready' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_set_ready@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_ota_set_rejected' mangled-name='hil_ota_set_rejected' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_set_rejected@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_ota_run' mangled-name='hil_ota_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_ota_run@@LIBHIL_0.1'>
      <parameter type-id='f8e26b8f'/>
      <parameter type-id='f6b7b2c1'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_ota' is-struct='yes' visibility='default' is-declaration-only='yes' id='66129ce7'/>
    <function-type size-in-bits='64' id='faaf6970'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/describe.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='128' id='ac1fa8c0'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <enum-decl name='hil_fault_kind' id='73f95605'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_FAULT_NONE' value='0'/>
      <enumerator name='HIL_FAULT_PANIC' value='1'/>
      <enumerator name='HIL_FAULT_ABORT' value='2'/>
      <enumerator name='HIL_FAULT_ASSERT' value='4'/>
      <enumerator name='HIL_FAULT_STACK_OVERFLOW' value='8'/>
      <enumerator name='HIL_FAULT_HEAP_CORRUPTION' value='16'/>
      <enumerator name='HIL_FAULT_TASK_WDT' value='32'/>
      <enumerator name='HIL_FAULT_INT_WDT' value='64'/>
      <enumerator name='HIL_FAULT_WDT_RESET' value='128'/>
      <enumerator name='HIL_FAULT_BROWNOUT' value='256'/>
      <enumerator name='HIL_FAULT_BOOT_FAILURE' value='512'/>
      <enumerator name='HIL_FAULT_BOOT_LOOP' value='1024'/>
      <enumerator name='HIL_FAULT_CUSTOM' value='2048'/>
      <enumerator name='HIL_FAULT_ANY' value='4095'/>
    </enum-decl>
    <class-decl name='hil_boot' size-in-bits='1984' is-struct='yes' visibility='default' id='d5d83863'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='index' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='line' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='requested' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='download' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='app_started' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='216'>
        <var-decl name='fell_back' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reset_code' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reset_name' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reset_reason' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='chip' type-id='ac1fa8c0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='partition_offset' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='partition' type-id='b01d7075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='904'>
        <var-decl name='project' type-id='12da2087' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1168'>
        <var-decl name='version' type-id='12da2087' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1432'>
        <var-decl name='elf_sha256' type-id='5ddd38d2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_fault' size-in-bits='704' is-struct='yes' visibility='default' id='a03df1a9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='index' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='b9ed3959' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='blame' type-id='e666c0c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='line' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='before' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='report' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='expected' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='456'>
        <var-decl name='has_coredump' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='elf_sha256' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='elf' type-id='eb9666e9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='backtrace' type-id='235fb3d8' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_boot' type-id='d5d83863' id='0fe103c6'/>
    <typedef-decl name='hil_fault' type-id='a03df1a9' id='94d6689e'/>
    <typedef-decl name='hil_fault_kind' type-id='73f95605' id='b9ed3959'/>
    <typedef-decl name='hil_watch' type-id='008cca67' id='5470a0c9'/>
    <qualified-type-def type-id='0fe103c6' const='yes' id='7e9ae516'/>
    <pointer-type-def type-id='7e9ae516' size-in-bits='64' id='89d6dd74'/>
    <qualified-type-def type-id='94d6689e' const='yes' id='157119ee'/>
    <pointer-type-def type-id='157119ee' size-in-bits='64' id='850b8f8c'/>
    <pointer-type-def type-id='5470a0c9' size-in-bits='64' id='7ceb685c'/>
    <class-decl name='hil_backtrace' is-struct='yes' visibility='default' is-declaration-only='yes' id='d149e7c2'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd792'/>
    <function-decl name='hil_fault_to_text' mangled-name='hil_fault_to_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_fault_to_text@@LIBHIL_0.1'>
      <parameter type-id='850b8f8c'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_fault_to_json' mangled-name='hil_fault_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_fault_to_json@@LIBHIL_0.1'>
      <parameter type-id='850b8f8c'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_boot_to_json' mangled-name='hil_boot_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_boot_to_json@@LIBHIL_0.1'>
      <parameter type-id='89d6dd74'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_to_json' mangled-name='hil_watch_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_to_json@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_watch' is-struct='yes' visibility='default' is-declaration-only='yes' id='008cca67'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/fault.c' language='LANG_C11'>
    <pointer-type-def type-id='94d6689e' size-in-bits='64' id='aa764ad1'/>
    <pointer-type-def type-id='aa764ad1' size-in-bits='64' id='53380921'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd793'/>
    <function-decl name='hil_fault_kind_name' mangled-name='hil_fault_kind_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_fault_kind_name@@LIBHIL_0.1'>
      <parameter type-id='b9ed3959'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_fault_kind_parse' mangled-name='hil_fault_kind_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_fault_kind_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='807869d3'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_add_elf' mangled-name='hil_watch_add_elf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_add_elf@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_fault_free' mangled-name='hil_fault_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_fault_free@@LIBHIL_0.1'>
      <parameter type-id='aa764ad1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_watch_get_fault' mangled-name='hil_watch_get_fault' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_get_fault@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='53380921'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_annotate' mangled-name='hil_watch_annotate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_annotate@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/peek.c' language='LANG_C11'>
    <typedef-decl name='hil_console' type-id='c423d198' id='e925c07b'/>
    <pointer-type-def type-id='e925c07b' size-in-bits='64' id='693540a2'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd794'/>
    <function-decl name='hil_console_peek' mangled-name='hil_console_peek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_peek@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_accept' mangled-name='hil_console_accept' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_accept@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_console' is-struct='yes' visibility='default' is-declaration-only='yes' id='c423d198'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/scan.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd795'/>
    <function-decl name='hil_watch_scan' mangled-name='hil_watch_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_scan@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/session.c' language='LANG_C11'>
    <pointer-type-def type-id='693540a2' size-in-bits='64' id='26d49618'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd796'/>
    <class-decl name='hil_expect' is-struct='yes' visibility='default' is-declaration-only='yes' id='aeff21ce'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc73'/>
    <function-decl name='hil_console_open' mangled-name='hil_console_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_open@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='26d49618'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_close' mangled-name='hil_console_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_close@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_console_stream' mangled-name='hil_console_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_stream@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <return type-id='3c1c03c7'/>
    </function-decl>
    <function-decl name='hil_console_watch' mangled-name='hil_console_watch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_watch@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <return type-id='7ceb685c'/>
    </function-decl>
    <function-decl name='hil_console_position' mangled-name='hil_console_position' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_position@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_console_seek' mangled-name='hil_console_seek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_seek@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_console_text' mangled-name='hil_console_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_text@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_write' mangled-name='hil_console_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_write@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_confirm' mangled-name='hil_console_confirm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_confirm@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8eb18b14'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/trouble.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd797'/>
    <function-decl name='hil_console_check' mangled-name='hil_console_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_check@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_check_unreported' mangled-name='hil_console_check_unreported' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_check_unreported@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_dismiss' mangled-name='hil_console_dismiss' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_dismiss@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_console_forbid_reboots' mangled-name='hil_console_forbid_reboots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_forbid_reboots@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='hil_console_expecting' mangled-name='hil_console_expecting' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_expecting@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_expecting_since' mangled-name='hil_console_expecting_since' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_expecting_since@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_end_scope' mangled-name='hil_console_end_scope' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_end_scope@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_console_expected' mangled-name='hil_console_expected' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_expected@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/unity/report.c' language='LANG_C11'>
    <typedef-decl name='hil_unity' type-id='67dc3a5c' id='5b65c4a7'/>
    <qualified-type-def type-id='5b65c4a7' const='yes' id='24309b57'/>
    <pointer-type-def type-id='24309b57' size-in-bits='64' id='7584c5c7'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd798'/>
    <function-decl name='hil_unity_to_junit' mangled-name='hil_unity_to_junit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_to_junit@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_write_junit' mangled-name='hil_unity_write_junit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_write_junit@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_to_json' mangled-name='hil_unity_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_to_json@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_unity' is-struct='yes' visibility='default' is-declaration-only='yes' id='67dc3a5c'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/unity/results.c' language='LANG_C11'>
    <enum-decl name='hil_verdict' id='e1d3e047'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_VERDICT_PASS' value='0'/>
      <enumerator name='HIL_VERDICT_FAIL' value='1'/>
      <enumerator name='HIL_VERDICT_SKIP' value='2'/>
    </enum-decl>
    <class-decl name='hil_unity_result' size-in-bits='512' is-struct='yes' visibility='default' id='0f69c2f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='group' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='line' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='verdict' type-id='9d6beafb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='blame' type-id='e666c0c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='message' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='duration' type-id='566e3e03' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_unity_result' type-id='0f69c2f8' id='0604fad1'/>
    <typedef-decl name='hil_verdict' type-id='e1d3e047' id='9d6beafb'/>
    <qualified-type-def type-id='0604fad1' const='yes' id='c6f893c1'/>
    <pointer-type-def type-id='c6f893c1' size-in-bits='64' id='2450daf1'/>
    <pointer-type-def type-id='5b65c4a7' size-in-bits='64' id='d706d25a'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd799'/>
    <function-decl name='hil_verdict_name' mangled-name='hil_verdict_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_verdict_name@@LIBHIL_0.1'>
      <parameter type-id='9d6beafb'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_unity_add_failure' mangled-name='hil_unity_add_failure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_add_failure@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='aef6461a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_result_count' mangled-name='hil_unity_result_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_result_count@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_unity_get_result' mangled-name='hil_unity_get_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_get_result@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='2450daf1'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/unity/run.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd79a'/>
    <function-decl name='hil_unity_run' mangled-name='hil_unity_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_run@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_run_case' mangled-name='hil_unity_run_case' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_run_case@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_collect' mangled-name='hil_unity_collect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_collect@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_list' mangled-name='hil_unity_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_list@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/unity/unity.c' language='LANG_C11'>
    <enum-decl name='hil_case_type' id='9dc1c857'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_CASE_NORMAL' value='0'/>
      <enumerator name='HIL_CASE_MULTI_STAGE' value='1'/>
      <enumerator name='HIL_CASE_MULTI_DEVICE' value='2'/>
    </enum-decl>
    <enum-decl name='hil_selector' id='00a6a263'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_SELECT_NAME' value='0'/>
      <enumerator name='HIL_SELECT_GROUP' value='1'/>
      <enumerator name='HIL_SELECT_ATTRIBUTE' value='2'/>
    </enum-decl>
    <class-decl name='hil_unity_case' size-in-bits='320' is-struct='yes' visibility='default' id='f6c83a9d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='number' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tags' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='type' type-id='65bb78fb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='step_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_case_type' type-id='9dc1c857' id='65bb78fb'/>
    <typedef-decl name='hil_reset_fn' type-id='62579a4e' id='ec3a6cd2'/>
    <typedef-decl name='hil_selector' type-id='00a6a263' id='f50261a7'/>
    <typedef-decl name='hil_unity_case' type-id='f6c83a9d' id='1feb4d74'/>
    <qualified-type-def type-id='1feb4d74' const='yes' id='f22903c4'/>
    <pointer-type-def type-id='f22903c4' size-in-bits='64' id='24912faa'/>
    <pointer-type-def type-id='d706d25a' size-in-bits='64' id='efbd4650'/>
    <pointer-type-def type-id='04c38a44' size-in-bits='64' id='62579a4e'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd79b'/>
    <function-decl name='hil_unity_new' mangled-name='hil_unity_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_new@@LIBHIL_0.1'>
      <parameter type-id='efbd4650'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_free' mangled-name='hil_unity_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_free@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_add_board' mangled-name='hil_unity_add_board' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_add_board@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='693540a2'/>
      <parameter type-id='ec3a6cd2'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_set_timeout' mangled-name='hil_unity_set_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_set_timeout@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_set_reset_each' mangled-name='hil_unity_set_reset_each' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_set_reset_each@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_set_run_ignored' mangled-name='hil_unity_set_run_ignored' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_set_run_ignored@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_set_stage_faults' mangled-name='hil_unity_set_stage_faults' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_set_stage_faults@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_set_log' mangled-name='hil_unity_set_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_set_log@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='787b4c45'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_select' mangled-name='hil_unity_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_select@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <parameter type-id='f50261a7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_unity_clear_selection' mangled-name='hil_unity_clear_selection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_clear_selection@@LIBHIL_0.1'>
      <parameter type-id='d706d25a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_unity_case_count' mangled-name='hil_unity_case_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_case_count@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_unity_get_case' mangled-name='hil_unity_get_case' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_get_case@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='24912faa'/>
    </function-decl>
    <function-decl name='hil_unity_step_name' mangled-name='hil_unity_step_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_unity_step_name@@LIBHIL_0.1'>
      <parameter type-id='7584c5c7'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_case_type_name' mangled-name='hil_case_type_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_case_type_name@@LIBHIL_0.1'>
      <parameter type-id='65bb78fb'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/wait.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd79c'/>
    <function-decl name='hil_console_expect' mangled-name='hil_console_expect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_expect@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='8eb18b14'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_console_settle' mangled-name='hil_console_settle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_console_settle@@LIBHIL_0.1'>
      <parameter type-id='693540a2'/>
      <parameter type-id='8eb18b14'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/watch.c' language='LANG_C11'>
    <pointer-type-def type-id='0fe103c6' size-in-bits='64' id='f8875623'/>
    <pointer-type-def type-id='7ceb685c' size-in-bits='64' id='1c9571c2'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd79d'/>
    <function-decl name='hil_watch_new' mangled-name='hil_watch_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_new@@LIBHIL_0.1'>
      <parameter type-id='1c9571c2'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_free' mangled-name='hil_watch_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_free@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_watch_add_signature' mangled-name='hil_watch_add_signature' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_add_signature@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='b9ed3959'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_allow' mangled-name='hil_watch_allow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_allow@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_feed' mangled-name='hil_watch_feed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_feed@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_watch_finish' mangled-name='hil_watch_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_finish@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_watch_fault_count' mangled-name='hil_watch_fault_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_fault_count@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_watch_boot_count' mangled-name='hil_watch_boot_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_boot_count@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_watch_reboot_count' mangled-name='hil_watch_reboot_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_reboot_count@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_watch_get_note' mangled-name='hil_watch_get_note' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_get_note@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_get_boot' mangled-name='hil_watch_get_boot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_get_boot@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='f8875623'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_get_coredump' mangled-name='hil_watch_get_coredump' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_get_coredump@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_watch_check' mangled-name='hil_watch_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_watch_check@@LIBHIL_0.1'>
      <parameter type-id='7ceb685c'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/erase.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='144' id='affd1cca'>
      <subrange length='18' type-id='f0981eeb' id='489127f2'/>
    </array-type-def>
    <class-decl name='hil_esp' size-in-bits='70528' is-struct='yes' visibility='default' id='8b1ad2e5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='config' type-id='96ef5a0e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='link' type-id='83cc5711' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='66944'>
        <var-decl name='target' type-id='b11d1e3e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='67008'>
        <var-decl name='expected' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='67072'>
        <var-decl name='info' type-id='08108a8f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='67712'>
        <var-decl name='stub' type-id='5c1cd45d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68480'>
        <var-decl name='port_baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68512'>
        <var-decl name='connected' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68520'>
        <var-decl name='in_loader' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68528'>
        <var-decl name='short_reset_works' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68536'>
        <var-decl name='usb_reset_works' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68544'>
        <var-decl name='reset_ignored' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68608'>
        <var-decl name='banner' type-id='c2acb343' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68864'>
        <var-decl name='rom_baud' type-id='e7f43f72' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68928'>
        <var-decl name='flash_pins' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68960'>
        <var-decl name='baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='68992'>
        <var-decl name='span_limit' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69024'>
        <var-decl name='failures' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69056'>
        <var-decl name='stalls' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69088'>
        <var-decl name='stub_misses' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69120'>
        <var-decl name='beyond_mending' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69128'>
        <var-decl name='given_up' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69136'>
        <var-decl name='half_written' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69184'>
        <var-decl name='began' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69248'>
        <var-decl name='done' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69312'>
        <var-decl name='total' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='69376'>
        <var-decl name='report' type-id='53c4d1b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='70336'>
        <var-decl name='regions' type-id='d98f6548' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='70400'>
        <var-decl name='retries' type-id='9b23c9ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='70464'>
        <var-decl name='reported' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_esp_info' size-in-bits='640' is-struct='yes' visibility='default' id='ee1da60e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chip' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='revision' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='crystal_mhz' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mac' type-id='affd1cca' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='chip_id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='flash_id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='flash_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='secure_boot' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='flash_encryption' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='400'>
        <var-decl name='secure_download' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='loader' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='stub_path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='baud' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_esp_region' size-in-bits='256' is-struct='yes' visibility='default' id='1a01c29a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes_written' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='bytes_skipped' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='verified' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_esp_report' size-in-bits='960' is-struct='yes' visibility='default' id='61426ffc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bytes_written' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes_skipped' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='complete' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='verified' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='region_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='retry_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='connect_time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='digest_time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='write_time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='total_time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='written_slot' type-id='b01d7075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='776'>
        <var-decl name='boot_slot' type-id='b01d7075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='912'>
        <var-decl name='other_slot_boots' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='64' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='numerator' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='denominator' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_esp' type-id='8b1ad2e5' id='8c398236'/>
    <typedef-decl name='hil_esp_info' type-id='ee1da60e' id='08108a8f'/>
    <typedef-decl name='hil_esp_region' type-id='1a01c29a' id='bba7cb83'/>
    <typedef-decl name='hil_esp_report' type-id='61426ffc' id='53c4d1b5'/>
    <typedef-decl name='hili_link' type-id='0d8079aa' id='83cc5711'/>
    <typedef-decl name='hili_stub' type-id='1ec86e96' id='5c1cd45d'/>
    <typedef-decl name='hili_target' type-id='082d5cb3' id='e94743b0'/>
    <qualified-type-def type-id='e94743b0' const='yes' id='3c71c7a0'/>
    <pointer-type-def type-id='3c71c7a0' size-in-bits='64' id='b11d1e3e'/>
    <pointer-type-def type-id='8c398236' size-in-bits='64' id='3fe36e45'/>
    <pointer-type-def type-id='bba7cb83' size-in-bits='64' id='d98f6548'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd79e'/>
    <function-decl name='hil_esp_erase' mangled-name='hil_esp_erase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_erase@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_erase_chip' mangled-name='hil_esp_erase_chip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_erase_chip@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hili_link' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d8079aa'/>
    <class-decl name='hili_stub' is-struct='yes' visibility='default' is-declaration-only='yes' id='1ec86e96'/>
    <class-decl name='hili_target' is-struct='yes' visibility='default' is-declaration-only='yes' id='082d5cb3'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/finish.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd79f'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc74'/>
    <function-decl name='hil_esp_finish' mangled-name='hil_esp_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_finish@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_reset' mangled-name='hil_esp_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_reset@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/job.c' language='LANG_C11'>
    <typedef-decl name='hil_esp_job' type-id='e8fac582' id='d6451642'/>
    <qualified-type-def type-id='d6451642' const='yes' id='0af1dfb2'/>
    <pointer-type-def type-id='0af1dfb2' size-in-bits='64' id='d2c2fc48'/>
    <pointer-type-def type-id='d6451642' size-in-bits='64' id='95811669'/>
    <pointer-type-def type-id='95811669' size-in-bits='64' id='9d360b79'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a0'/>
    <class-decl name='hil_plan' size-in-bits='1856' is-struct='yes' visibility='default' id='d211a548'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='info' type-id='80feaefa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='regions' type-id='ede71634' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='region_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='images' type-id='e4af2688' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='image_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='table' type-id='861212ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='user' type-id='be5630f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='build' type-id='be5630f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='build_burns' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='failure' type-id='8f7ed0e7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_esp_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8fac582'/>
    <function-decl name='hil_esp_job_plan' mangled-name='hil_esp_job_plan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_job_plan@@LIBHIL_0.1'>
      <parameter type-id='d2c2fc48'/>
      <return type-id='571078a9'/>
    </function-decl>
    <function-decl name='hil_esp_job_new' mangled-name='hil_esp_job_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_job_new@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='93c24f99'/>
      <parameter type-id='9d360b79'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_job_free' mangled-name='hil_esp_job_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_job_free@@LIBHIL_0.1'>
      <parameter type-id='95811669'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/read.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a1'/>
    <function-decl name='hil_esp_read' mangled-name='hil_esp_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_read@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/report.c' language='LANG_C11'>
    <qualified-type-def type-id='8c398236' const='yes' id='f3104146'/>
    <pointer-type-def type-id='f3104146' size-in-bits='64' id='0e96fd04'/>
    <qualified-type-def type-id='bba7cb83' const='yes' id='c1c046b3'/>
    <pointer-type-def type-id='c1c046b3' size-in-bits='64' id='9aaf22db'/>
    <qualified-type-def type-id='53c4d1b5' const='yes' id='be76b085'/>
    <pointer-type-def type-id='be76b085' size-in-bits='64' id='83d8237d'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a2'/>
    <function-decl name='hil_esp_get_report' mangled-name='hil_esp_get_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_get_report@@LIBHIL_0.1'>
      <parameter type-id='0e96fd04'/>
      <return type-id='83d8237d'/>
    </function-decl>
    <function-decl name='hil_esp_get_region' mangled-name='hil_esp_get_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_get_region@@LIBHIL_0.1'>
      <parameter type-id='0e96fd04'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='9aaf22db'/>
    </function-decl>
    <function-decl name='hil_esp_get_retry' mangled-name='hil_esp_get_retry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_get_retry@@LIBHIL_0.1'>
      <parameter type-id='0e96fd04'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_esp_info_to_json' mangled-name='hil_esp_info_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_info_to_json@@LIBHIL_0.1'>
      <parameter type-id='0e96fd04'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_report_to_json' mangled-name='hil_esp_report_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_report_to_json@@LIBHIL_0.1'>
      <parameter type-id='0e96fd04'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/session.c' language='LANG_C11'>
    <qualified-type-def type-id='08108a8f' const='yes' id='b8492b9f'/>
    <pointer-type-def type-id='b8492b9f' size-in-bits='64' id='d02fcdef'/>
    <pointer-type-def type-id='3fe36e45' size-in-bits='64' id='0206d8bd'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a3'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc75'/>
    <function-decl name='hil_esp_new' mangled-name='hil_esp_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_new@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='93c24f99'/>
      <parameter type-id='0206d8bd'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_free' mangled-name='hil_esp_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_free@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_get_info' mangled-name='hil_esp_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_get_info@@LIBHIL_0.1'>
      <parameter type-id='0e96fd04'/>
      <return type-id='d02fcdef'/>
    </function-decl>
    <function-decl name='hil_esp_connect' mangled-name='hil_esp_connect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_connect@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/table.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a4'/>
    <class-decl name='hil_partitions' size-in-bits='66944' is-struct='yes' visibility='default' id='8a0b87f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='2bb5a395' visibility='default'/>
      </data-member>
    </class-decl>
    <function-decl name='hil_esp_read_table' mangled-name='hil_esp_read_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_read_table@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='d2738a8c'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_read_partition' mangled-name='hil_esp_read_partition' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_read_partition@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_erase_partition' mangled-name='hil_esp_erase_partition' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_erase_partition@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_write_partition' mangled-name='hil_esp_write_partition' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_write_partition@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/write.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a5'/>
    <class-decl name='hil_esp_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8fac583'/>
    <function-decl name='hil_esp_write' mangled-name='hil_esp_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_write@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='95811669'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_verify' mangled-name='hil_esp_verify' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_verify@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='571078a9'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/backtrace.c' language='LANG_C11'>
    <enum-decl name='hil_elf_match' id='fcbbbc65'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_ELF_UNKNOWN' value='0'/>
      <enumerator name='HIL_ELF_MATCH' value='1'/>
      <enumerator name='HIL_ELF_MISMATCH' value='2'/>
    </enum-decl>
    <class-decl name='hil_frame' size-in-bits='256' is-struct='yes' visibility='default' id='1364c994'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pc' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='function' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='line' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='inlined' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='after_gap' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='hil_backtrace' type-id='d149e7c3' id='0247e4d2'/>
    <typedef-decl name='hil_elf_match' type-id='fcbbbc65' id='eb9666e9'/>
    <typedef-decl name='hil_frame' type-id='1364c994' id='9d66e4d3'/>
    <typedef-decl name='hil_symbols' type-id='1d8112dd' id='4501f7f3'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <qualified-type-def type-id='0247e4d2' const='yes' id='265743e2'/>
    <pointer-type-def type-id='265743e2' size-in-bits='64' id='235fb3d8'/>
    <qualified-type-def type-id='9d66e4d3' const='yes' id='3c7fca43'/>
    <pointer-type-def type-id='3c7fca43' size-in-bits='64' id='a62ba34b'/>
    <pointer-type-def type-id='0247e4d2' size-in-bits='64' id='85c628e9'/>
    <pointer-type-def type-id='85c628e9' size-in-bits='64' id='59f22af9'/>
    <pointer-type-def type-id='4501f7f3' size-in-bits='64' id='af40bd2a'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a6'/>
    <class-decl name='hil_symbols' is-struct='yes' visibility='default' is-declaration-only='yes' id='1d8112dd'/>
    <class-decl name='hil_backtrace' is-struct='yes' visibility='default' is-declaration-only='yes' id='d149e7c3'/>
    <function-decl name='hil_elf_match_name' mangled-name='hil_elf_match_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_elf_match_name@@LIBHIL_0.1'>
      <parameter type-id='eb9666e9'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_backtrace_new' mangled-name='hil_backtrace_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_new@@LIBHIL_0.1'>
      <parameter type-id='59f22af9'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_backtrace_free' mangled-name='hil_backtrace_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_free@@LIBHIL_0.1'>
      <parameter type-id='85c628e9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_backtrace_add' mangled-name='hil_backtrace_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_add@@LIBHIL_0.1'>
      <parameter type-id='85c628e9'/>
      <parameter type-id='af40bd2a'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_backtrace_count' mangled-name='hil_backtrace_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_count@@LIBHIL_0.1'>
      <parameter type-id='235fb3d8'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_backtrace_frame' mangled-name='hil_backtrace_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_frame@@LIBHIL_0.1'>
      <parameter type-id='235fb3d8'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='a62ba34b'/>
    </function-decl>
    <function-decl name='hil_backtrace_to_json' mangled-name='hil_backtrace_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_to_json@@LIBHIL_0.1'>
      <parameter type-id='235fb3d8'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_backtrace_to_text' mangled-name='hil_backtrace_to_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_to_text@@LIBHIL_0.1'>
      <parameter type-id='235fb3d8'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/coredump_report.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a7'/>
    <function-decl name='hil_coredump_to_core' mangled-name='hil_coredump_to_core' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_to_core@@LIBHIL_0.1'>
      <parameter type-id='a7965f97'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_coredump_to_json' mangled-name='hil_coredump_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_to_json@@LIBHIL_0.1'>
      <parameter type-id='a7965f97'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_coredump_to_text' mangled-name='hil_coredump_to_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_coredump_to_text@@LIBHIL_0.1'>
      <parameter type-id='a7965f97'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/image.c' language='LANG_C11'>
    <enum-decl name='hil_image_kind' id='095cd91e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_IMAGE_OTHER' value='0'/>
      <enumerator name='HIL_IMAGE_BOOTLOADER' value='1'/>
      <enumerator name='HIL_IMAGE_APP' value='2'/>
    </enum-decl>
    <class-decl name='hil_image_info' size-in-bits='1280' is-struct='yes' visibility='default' id='0e056ea9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chip' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='chip_id' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='kind' type-id='51fa3b3a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='valid' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='problem' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='truncated' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='entry' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='flash_mode' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='flash_size' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='flash_frequency' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='min_revision' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='max_revision' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='segment_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='checksum' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='checksum_valid' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='sha256' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='sha256_valid' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='840'>
        <var-decl name='is_signed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='burns' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='project' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='version' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='idf_version' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='compile_time' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='elf_sha256' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='secure_version' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_segment' size-in-bits='96' is-struct='yes' visibility='default' id='b37e6e90'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='address' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='hil_image' type-id='8ce4f354' id='0a2fb4e7'/>
    <typedef-decl name='hil_image_info' type-id='0e056ea9' id='23dbb9d4'/>
    <typedef-decl name='hil_image_kind' type-id='095cd91e' id='51fa3b3a'/>
    <typedef-decl name='hil_segment' type-id='b37e6e90' id='b1a50c53'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='0a2fb4e7' const='yes' id='d0295fb7'/>
    <pointer-type-def type-id='d0295fb7' size-in-bits='64' id='4e218427'/>
    <qualified-type-def type-id='23dbb9d4' const='yes' id='ef2c4b64'/>
    <pointer-type-def type-id='ef2c4b64' size-in-bits='64' id='d0ba8bca'/>
    <qualified-type-def type-id='b1a50c53' const='yes' id='592f53e3'/>
    <pointer-type-def type-id='592f53e3' size-in-bits='64' id='2e80e56b'/>
    <pointer-type-def type-id='0a2fb4e7' size-in-bits='64' id='0a2e2522'/>
    <pointer-type-def type-id='0a2e2522' size-in-bits='64' id='0ea44b98'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a8'/>
    <class-decl name='hil_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ce4f354'/>
    <function-decl name='hil_image_parse' mangled-name='hil_image_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_image_parse@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='0ea44b98'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_image_free' mangled-name='hil_image_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_image_free@@LIBHIL_0.1'>
      <parameter type-id='0a2e2522'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_image_get_info' mangled-name='hil_image_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_image_get_info@@LIBHIL_0.1'>
      <parameter type-id='4e218427'/>
      <return type-id='d0ba8bca'/>
    </function-decl>
    <function-decl name='hil_image_segment' mangled-name='hil_image_segment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_image_segment@@LIBHIL_0.1'>
      <parameter type-id='4e218427'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='2e80e56b'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/image_json.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7a9'/>
    <class-decl name='hil_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ce4f355'/>
    <function-decl name='hil_image_to_json' mangled-name='hil_image_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_image_to_json@@LIBHIL_0.1'>
      <parameter type-id='4e218427'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/image_rewrite.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7aa'/>
    <function-decl name='hil_image_rewrite' mangled-name='hil_image_rewrite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_image_rewrite@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/nvs.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <class-decl name='hil_nvs_entry' size-in-bits='512' is-struct='yes' visibility='default' id='3019aacf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='space' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='unsigned_value' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='signed_value' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='real_value' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_nvs' type-id='c4a55385' id='b1d790bf'/>
    <typedef-decl name='hil_nvs_entry' type-id='3019aacf' id='6cdcef74'/>
    <qualified-type-def type-id='b1d790bf' const='yes' id='18ae4fcf'/>
    <pointer-type-def type-id='18ae4fcf' size-in-bits='64' id='bf67c57f'/>
    <qualified-type-def type-id='6cdcef74' const='yes' id='641ffbc4'/>
    <pointer-type-def type-id='641ffbc4' size-in-bits='64' id='8c5997aa'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='b1d790bf' size-in-bits='64' id='3b273822'/>
    <pointer-type-def type-id='3b273822' size-in-bits='64' id='26bd3498'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ab'/>
    <class-decl name='hil_nvs' is-struct='yes' visibility='default' is-declaration-only='yes' id='c4a55385'/>
    <function-decl name='hil_nvs_parse' mangled-name='hil_nvs_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_parse@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='26bd3498'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_nvs_load' mangled-name='hil_nvs_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_load@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='26bd3498'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_nvs_free' mangled-name='hil_nvs_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_free@@LIBHIL_0.1'>
      <parameter type-id='3b273822'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_nvs_count' mangled-name='hil_nvs_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_count@@LIBHIL_0.1'>
      <parameter type-id='bf67c57f'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_nvs_get' mangled-name='hil_nvs_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_get@@LIBHIL_0.1'>
      <parameter type-id='bf67c57f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='8c5997aa'/>
    </function-decl>
    <function-decl name='hil_nvs_find' mangled-name='hil_nvs_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_find@@LIBHIL_0.1'>
      <parameter type-id='bf67c57f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8c5997aa'/>
    </function-decl>
    <function-decl name='hil_nvs_damaged' mangled-name='hil_nvs_damaged' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_damaged@@LIBHIL_0.1'>
      <parameter type-id='bf67c57f'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_nvs_to_json' mangled-name='hil_nvs_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_nvs_to_json@@LIBHIL_0.1'>
      <parameter type-id='bf67c57f'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/partitions.c' language='LANG_C11'>
    <pointer-type-def type-id='16c7746e' size-in-bits='64' id='1ffc070c'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ac'/>
    <function-decl name='hil_partitions_parse_flash' mangled-name='hil_partitions_parse_flash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_parse_flash@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d2738a8c'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_partitions_parse' mangled-name='hil_partitions_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_parse@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='d2738a8c'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_partitions_free' mangled-name='hil_partitions_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_free@@LIBHIL_0.1'>
      <parameter type-id='861212ee'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_partitions_count' mangled-name='hil_partitions_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_count@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_partitions_get' mangled-name='hil_partitions_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_get@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='16c7746e'/>
    </function-decl>
    <function-decl name='hil_partitions_find' mangled-name='hil_partitions_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_find@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='1ffc070c'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_partitions_find_type' mangled-name='hil_partitions_find_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_find_type@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='b96825af'/>
      <parameter type-id='b96825af'/>
      <return type-id='16c7746e'/>
    </function-decl>
    <function-decl name='hil_partitions_find_offset' mangled-name='hil_partitions_find_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_find_offset@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='8f92235e'/>
      <return type-id='16c7746e'/>
    </function-decl>
    <function-decl name='hil_partitions_to_binary' mangled-name='hil_partitions_to_binary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_to_binary@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_partitions_to_json' mangled-name='hil_partitions_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_to_json@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/plan.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='80f4b756' size-in-bits='192' id='31dfc183'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <enum-decl name='hili_role' id='9d0bdd65'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HILI_ROLE_ANY' value='0'/>
      <enumerator name='HILI_ROLE_BUILT' value='1'/>
      <enumerator name='HILI_ROLE_MERGED' value='2'/>
      <enumerator name='HILI_ROLE_IMAGE' value='3'/>
      <enumerator name='HILI_ROLE_TABLE' value='4'/>
    </enum-decl>
    <class-decl name='hil_plan' size-in-bits='1856' is-struct='yes' visibility='default' id='d211a548'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='info' type-id='80feaefa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='regions' type-id='ede71634' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='region_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='images' type-id='e4af2688' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='image_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='table' type-id='861212ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='user' type-id='be5630f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='build' type-id='be5630f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='build_burns' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='failure' type-id='8f7ed0e7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_plan_image' size-in-bits='256' is-struct='yes' visibility='default' id='6019190a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='info' type-id='d0ba8bca' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='image' type-id='4e218427' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_plan_info' size-in-bits='896' is-struct='yes' visibility='default' id='b22bc335'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chip' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flash_mode' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flash_size' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flash_frequency' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flash_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='before' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='after' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='no_stub' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='burns' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='bootloader' type-id='ba12c8a7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='app' type-id='ba12c8a7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='elf_path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='elf_sha256' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='table' type-id='3a61a829' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='table_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_region' size-in-bits='256' is-struct='yes' visibility='default' id='55a32e87'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='encrypt' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hili_plan_region' size-in-bits='384' is-struct='yes' visibility='default' id='30dde40e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='region' type-id='39c05b9e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='role' type-id='67959ae1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='elf_path' type-id='26a90f95' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hili_plan_settings' size-in-bits='256' is-struct='yes' visibility='default' id='fada2a57'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chip' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flash' type-id='31dfc183' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_plan' type-id='d211a548' id='1d381d69'/>
    <typedef-decl name='hil_plan_image' type-id='6019190a' id='3744bb07'/>
    <typedef-decl name='hil_plan_info' type-id='b22bc335' id='80feaefa'/>
    <typedef-decl name='hil_region' type-id='55a32e87' id='39c05b9e'/>
    <typedef-decl name='hili_plan_region' type-id='30dde40e' id='86699ef7'/>
    <typedef-decl name='hili_plan_settings' type-id='fada2a57' id='be5630f2'/>
    <typedef-decl name='hili_role' type-id='9d0bdd65' id='67959ae1'/>
    <qualified-type-def type-id='1d381d69' const='yes' id='9b01f279'/>
    <pointer-type-def type-id='9b01f279' size-in-bits='64' id='571078a9'/>
    <qualified-type-def type-id='3744bb07' const='yes' id='7f6fd937'/>
    <pointer-type-def type-id='7f6fd937' size-in-bits='64' id='ba12c8a7'/>
    <qualified-type-def type-id='80feaefa' const='yes' id='bf781dca'/>
    <pointer-type-def type-id='bf781dca' size-in-bits='64' id='4a1707a0'/>
    <qualified-type-def type-id='39c05b9e' const='yes' id='23ea376e'/>
    <pointer-type-def type-id='23ea376e' size-in-bits='64' id='cdb5000c'/>
    <pointer-type-def type-id='1d381d69' size-in-bits='64' id='4b19407e'/>
    <pointer-type-def type-id='4b19407e' size-in-bits='64' id='8cc0443c'/>
    <pointer-type-def type-id='3744bb07' size-in-bits='64' id='e4af2688'/>
    <pointer-type-def type-id='86699ef7' size-in-bits='64' id='ede71634'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ad'/>
    <class-decl name='hil_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ce4f356'/>
    <function-decl name='hil_plan_new' mangled-name='hil_plan_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_new@@LIBHIL_0.1'>
      <parameter type-id='8cc0443c'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_free' mangled-name='hil_plan_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_free@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_plan_add_bytes' mangled-name='hil_plan_add_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_add_bytes@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_set_chip' mangled-name='hil_plan_set_chip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_set_chip@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_set_flash_mode' mangled-name='hil_plan_set_flash_mode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_set_flash_mode@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_set_flash_size' mangled-name='hil_plan_set_flash_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_set_flash_size@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_set_flash_frequency' mangled-name='hil_plan_set_flash_frequency' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_set_flash_frequency@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_get_info' mangled-name='hil_plan_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_get_info@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <return type-id='4a1707a0'/>
    </function-decl>
    <function-decl name='hil_plan_region_count' mangled-name='hil_plan_region_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_region_count@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_plan_region' mangled-name='hil_plan_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_region@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='cdb5000c'/>
    </function-decl>
    <function-decl name='hil_plan_get_image' mangled-name='hil_plan_get_image' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_get_image@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ba12c8a7'/>
    </function-decl>
    <function-decl name='hil_plan_to_json' mangled-name='hil_plan_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_to_json@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_rewrite' mangled-name='hil_plan_rewrite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_rewrite@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/bus.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='320' id='36c46961'>
      <subrange length='40' type-id='f0981eeb' id='8f80b239'/>
    </array-type-def>
    <enum-decl name='hil_modbus_echo' id='4aff7dd8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MODBUS_ECHO_AUTO' value='0'/>
      <enumerator name='HIL_MODBUS_ECHO_OFF' value='1'/>
      <enumerator name='HIL_MODBUS_ECHO_ON' value='2'/>
    </enum-decl>
    <enum-decl name='hil_modbus_event_kind' id='2adc6316'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MODBUS_EVENT_REQUEST' value='0'/>
      <enumerator name='HIL_MODBUS_EVENT_REPLY' value='1'/>
      <enumerator name='HIL_MODBUS_EVENT_FAULT' value='2'/>
      <enumerator name='HIL_MODBUS_EVENT_NOISE' value='3'/>
      <enumerator name='HIL_MODBUS_EVENT_BAD_CRC' value='4'/>
      <enumerator name='HIL_MODBUS_EVENT_TRUNCATED' value='5'/>
      <enumerator name='HIL_MODBUS_EVENT_COLLISION' value='6'/>
      <enumerator name='HIL_MODBUS_EVENT_T15' value='7'/>
      <enumerator name='HIL_MODBUS_EVENT_T35' value='8'/>
      <enumerator name='HIL_MODBUS_EVENT_CALLBACK' value='9'/>
      <enumerator name='HIL_MODBUS_EVENT_ECHO' value='10'/>
    </enum-decl>
    <enum-decl name='hil_modbus_rs485' id='d20ca04d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MODBUS_RS485_AUTO' value='0'/>
      <enumerator name='HIL_MODBUS_RS485_OFF' value='1'/>
      <enumerator name='HIL_MODBUS_RS485_ON' value='2'/>
    </enum-decl>
    <enum-decl name='hil_modbus_table' id='114bf293'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MODBUS_COILS' value='0'/>
      <enumerator name='HIL_MODBUS_DISCRETE_INPUTS' value='1'/>
      <enumerator name='HIL_MODBUS_HOLDING_REGISTERS' value='2'/>
      <enumerator name='HIL_MODBUS_INPUT_REGISTERS' value='3'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='838af743' size-in-bits='15872' id='c3b7eacd'>
      <subrange length='248' type-id='f0981eeb' id='c670fc1b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='4ec2ff18' size-in-bits='110592' id='8236c8e0'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <class-decl name='__pthread_internal_list' size-in-bits='128' is-struct='yes' visibility='default' id='0e01899c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__prev' type-id='4d98cd5a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='__next' type-id='4d98cd5a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__pthread_mutex_s' size-in-bits='320' is-struct='yes' visibility='default' id='4c734837'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__lock' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='__count' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='__owner' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='__nusers' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='__kind' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='__spins' type-id='95e97e5f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='__elision' type-id='95e97e5f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='__list' type-id='518fb49c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_modbus_access' size-in-bits='256' is-struct='yes' visibility='default' id='22fc6bfc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='address' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='table' type-id='414cf9ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='start' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='write' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_modbus_bus' size-in-bits='245312' is-struct='yes' visibility='default' id='6478489c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='wire' type-id='f17eedc1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84416'>
        <var-decl name='monitor' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84448'>
        <var-decl name='gap_checks' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84480'>
        <var-decl name='stop' type-id='89df4f91' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84544'>
        <var-decl name='running' type-id='7a6844eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84864'>
        <var-decl name='thread' type-id='4051f5e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84928'>
        <var-decl name='started' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84936'>
        <var-decl name='stopped' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84992'>
        <var-decl name='lock' type-id='7a6844eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='85312'>
        <var-decl name='devices' type-id='c3b7eacd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='101184'>
        <var-decl name='engine' type-id='c99ec3ab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='101248'>
        <var-decl name='faults' type-id='cd6461c7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='101312'>
        <var-decl name='fault_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='101376'>
        <var-decl name='in_force' type-id='b08f29c6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='134144'>
        <var-decl name='in_force_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='134208'>
        <var-decl name='hooks' type-id='5a519f38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='134272'>
        <var-decl name='hook_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='134336'>
        <var-decl name='worker' type-id='6ff89b5f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='134400'>
        <var-decl name='queue' type-id='8236c8e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='244992'>
        <var-decl name='queued' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='245056'>
        <var-decl name='slot' type-id='14dff560' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='245248'>
        <var-decl name='last_frame_end' type-id='566e3e03' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_modbus_config' size-in-bits='448' is-struct='yes' visibility='default' id='dfb1b074'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='echo' type-id='28db5c14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rs485' type-id='dfeae981' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='before_ms' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='after_ms' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='turnaround' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='latency' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='gap_checks' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='record_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='capture' type-id='26a90f95' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_modbus_cursor' size-in-bits='4160' is-struct='yes' visibility='default' id='40c19e68'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='record' type-id='80e45267' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='filter' type-id='7442428e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='current' type-id='2683e30c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3904'>
        <var-decl name='ready' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3968'>
        <var-decl name='next' type-id='9ee8990e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4032'>
        <var-decl name='position' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4096'>
        <var-decl name='signalled' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_modbus_event' size-in-bits='576' is-struct='yes' visibility='default' id='8c147876'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='index' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='span' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='late' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kind' type-id='1e5db0b2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='blame' type-id='e666c0c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='fault' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='start' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='368'>
        <var-decl name='count' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='write_start' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='400'>
        <var-decl name='write_count' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='address' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='424'>
        <var-decl name='function' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='432'>
        <var-decl name='exception' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='440'>
        <var-decl name='answered' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='bytes' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_modbus_record' size-in-bits='5056' is-struct='yes' visibility='default' id='cec01c6f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='lock' type-id='7a6844eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='references' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='ring' type-id='93785aec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='end' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='counts' type-id='f30a67da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='failures' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='first_failure' type-id='2683e30c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4480'>
        <var-decl name='cursors' type-id='9ee8990e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4544'>
        <var-decl name='capture' type-id='d155555e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4736'>
        <var-decl name='observer' type-id='9f9292cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4928'>
        <var-decl name='listened_until' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4992'>
        <var-decl name='broken' type-id='8f7ed0e7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hili_modbus_kept' size-in-bits='3136' is-struct='yes' visibility='default' id='b35aaaf9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='event' type-id='c89e8bcf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='bytes' type-id='7d97d743' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hili_modbus_reply' size-in-bits='3456' is-struct='yes' visibility='default' id='e6677147'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kept' type-id='2683e30c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3136'>
        <var-decl name='due' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3200'>
        <var-decl name='gap' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3264'>
        <var-decl name='split_at' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3328'>
        <var-decl name='sent' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3392'>
        <var-decl name='mirrored' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hili_modbus_slot' size-in-bits='192' is-struct='yes' visibility='default' id='54db6011'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='from' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='until' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fault' type-id='f0981eec' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__pthread_list_t' type-id='0e01899c' id='518fb49c'/>
    <typedef-decl name='hil_modbus_access' type-id='22fc6bfc' id='ae12323b'/>
    <typedef-decl name='hil_modbus_bus' type-id='6478489c' id='44894369'/>
    <typedef-decl name='hil_modbus_callback' type-id='cac45685' id='e439dfd6'/>
    <typedef-decl name='hil_modbus_config' type-id='dfb1b074' id='24299c97'/>
    <typedef-decl name='hil_modbus_cursor' type-id='40c19e68' id='6c9b1d5f'/>
    <typedef-decl name='hil_modbus_echo' type-id='4aff7dd8' id='28db5c14'/>
    <typedef-decl name='hil_modbus_event' type-id='8c147876' id='c89e8bcf'/>
    <typedef-decl name='hil_modbus_event_kind' type-id='2adc6316' id='1e5db0b2'/>
    <typedef-decl name='hil_modbus_map' type-id='04f91824' id='c408a641'/>
    <typedef-decl name='hil_modbus_record' type-id='cec01c6f' id='f5850f9c'/>
    <typedef-decl name='hil_modbus_rs485' type-id='d20ca04d' id='dfeae981'/>
    <typedef-decl name='hil_modbus_table' type-id='114bf293' id='414cf9ef'/>
    <typedef-decl name='hili_modbus_capture' type-id='4847c7e1' id='d155555e'/>
    <typedef-decl name='hili_modbus_device' type-id='b0d59493' id='a07a4ca6'/>
    <typedef-decl name='hili_modbus_engine' type-id='ce6af5db' id='64f833c6'/>
    <typedef-decl name='hili_modbus_fault' type-id='50138d9f' id='72cdc8e8'/>
    <typedef-decl name='hili_modbus_filter' type-id='e7b3a117' id='7442428e'/>
    <typedef-decl name='hili_modbus_hook' type-id='91131c8a' id='af2e054b'/>
    <typedef-decl name='hili_modbus_kept' type-id='b35aaaf9' id='2683e30c'/>
    <typedef-decl name='hili_modbus_reply' type-id='e6677147' id='4ec2ff18'/>
    <typedef-decl name='hili_modbus_slot' type-id='54db6011' id='14dff560'/>
    <typedef-decl name='hili_modbus_wire' type-id='d7a18d38' id='f17eedc1'/>
    <typedef-decl name='hili_modbus_worker' type-id='d165faf7' id='061d4c32'/>
    <typedef-decl name='hili_observer' type-id='067e3014' id='9f9292cf'/>
    <typedef-decl name='pthread_mutex_t' type-id='70681f9b' id='7a6844eb'/>
    <typedef-decl name='pthread_t' type-id='f0981eeb' id='4051f5e7'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='704' id='f30a67da'>
      <subrange length='11' type-id='f0981eeb' id='847bc017'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='2560' id='7d97d743'>
      <subrange length='320' type-id='f0981eeb' id='55fabd94'/>
    </array-type-def>
    <union-decl name='pthread_mutex_t' size-in-bits='320' naming-typedef-id='7a6844eb' visibility='default' id='70681f9b'>
      <data-member access='public'>
        <var-decl name='__data' type-id='4c734837' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__size' type-id='36c46961' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__align' type-id='95e97e60' visibility='default'/>
      </data-member>
    </union-decl>
    <array-type-def dimensions='1' type-id='f0981eec' size-in-bits='32768' id='b08f29c6'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <pointer-type-def type-id='0e01899c' size-in-bits='64' id='4d98cd5a'/>
    <qualified-type-def type-id='ae12323b' const='yes' id='55dfa8eb'/>
    <pointer-type-def type-id='55dfa8eb' size-in-bits='64' id='f016a7d3'/>
    <qualified-type-def type-id='24299c97' const='yes' id='68b844c7'/>
    <pointer-type-def type-id='68b844c7' size-in-bits='64' id='c7148117'/>
    <qualified-type-def type-id='c408a641' const='yes' id='7de4c9b1'/>
    <pointer-type-def type-id='7de4c9b1' size-in-bits='64' id='ca295f01'/>
    <qualified-type-def type-id='149c6638' const='yes' id='b01a5ac8'/>
    <pointer-type-def type-id='b01a5ac8' size-in-bits='64' id='1b7d11c6'/>
    <pointer-type-def type-id='44894369' size-in-bits='64' id='885c822a'/>
    <pointer-type-def type-id='885c822a' size-in-bits='64' id='a9a0a600'/>
    <pointer-type-def type-id='6c9b1d5f' size-in-bits='64' id='9ee8990e'/>
    <pointer-type-def type-id='c89e8bcf' size-in-bits='64' id='93785aec'/>
    <pointer-type-def type-id='f5850f9c' size-in-bits='64' id='80e45267'/>
    <pointer-type-def type-id='a07a4ca6' size-in-bits='64' id='838af743'/>
    <pointer-type-def type-id='64f833c6' size-in-bits='64' id='c99ec3ab'/>
    <pointer-type-def type-id='72cdc8e8' size-in-bits='64' id='cd6461c7'/>
    <pointer-type-def type-id='af2e054b' size-in-bits='64' id='5a519f38'/>
    <pointer-type-def type-id='061d4c32' size-in-bits='64' id='6ff89b5f'/>
    <pointer-type-def type-id='16613251' size-in-bits='64' id='cac45685'/>
    <pointer-type-def type-id='149c6638' size-in-bits='64' id='8a121f49'/>
    <class-decl name='hil_cancel' is-struct='yes' visibility='default' is-declaration-only='yes' id='02ff334b'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ae'/>
    <class-decl name='hil_modbus_map' is-struct='yes' visibility='default' is-declaration-only='yes' id='04f91824'/>
    <class-decl name='hil_port' is-struct='yes' visibility='default' is-declaration-only='yes' id='347f9158'/>
    <class-decl name='hili_modbus_engine' is-struct='yes' visibility='default' is-declaration-only='yes' id='ce6af5db'/>
    <class-decl name='hili_modbus_worker' is-struct='yes' visibility='default' is-declaration-only='yes' id='d165faf7'/>
    <class-decl name='hili_observer' is-struct='yes' visibility='default' is-declaration-only='yes' id='067e3014'/>
    <function-decl name='hil_modbus_bus_open' mangled-name='hil_modbus_bus_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_open@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='c7148117'/>
      <parameter type-id='a9a0a600'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_monitor_open' mangled-name='hil_modbus_monitor_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_monitor_open@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='c7148117'/>
      <parameter type-id='a9a0a600'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_close' mangled-name='hil_modbus_bus_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_close@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_start' mangled-name='hil_modbus_bus_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_start@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_stop' mangled-name='hil_modbus_bus_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_stop@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_record' mangled-name='hil_modbus_bus_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_record@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <return type-id='80e45267'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_add_device' mangled-name='hil_modbus_bus_add_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_add_device@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='ca295f01'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_set_identity' mangled-name='hil_modbus_bus_set_identity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_set_identity@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_set' mangled-name='hil_modbus_bus_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_set@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='414cf9ef'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='1b7d11c6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_get' mangled-name='hil_modbus_bus_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_get@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='414cf9ef'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='8a121f49'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_add_callback' mangled-name='hil_modbus_bus_add_callback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_add_callback@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='414cf9ef'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='e439dfd6'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_add_fault' mangled-name='hil_modbus_bus_add_fault' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_add_fault@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='807869d3'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_clear_fault' mangled-name='hil_modbus_bus_clear_fault' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_clear_fault@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_fault_count' mangled-name='hil_modbus_bus_fault_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_fault_count@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <class-decl name='hili_modbus_capture' is-struct='yes' visibility='default' is-declaration-only='yes' id='4847c7e1'/>
    <class-decl name='hili_modbus_device' is-struct='yes' visibility='default' is-declaration-only='yes' id='b0d59493'/>
    <class-decl name='hili_modbus_fault' is-struct='yes' visibility='default' is-declaration-only='yes' id='50138d9f'/>
    <class-decl name='hili_modbus_filter' is-struct='yes' visibility='default' is-declaration-only='yes' id='e7b3a117'/>
    <class-decl name='hili_modbus_wire' is-struct='yes' visibility='default' is-declaration-only='yes' id='d7a18d38'/>
    <class-decl name='hili_modbus_hook' is-struct='yes' visibility='default' is-declaration-only='yes' id='91131c8a'/>
    <function-type size-in-bits='64' id='16613251'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f016a7d3'/>
      <parameter type-id='8a121f49'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/config.c' language='LANG_C11'>
    <pointer-type-def type-id='24299c97' size-in-bits='64' id='bbc13e42'/>
    <pointer-type-def type-id='bbc13e42' size-in-bits='64' id='f9353db8'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7af'/>
    <function-decl name='hil_modbus_config_new' mangled-name='hil_modbus_config_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_new@@LIBHIL_0.1'>
      <parameter type-id='f9353db8'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_config_free' mangled-name='hil_modbus_config_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_free@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_config_set_echo' mangled-name='hil_modbus_config_set_echo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_set_echo@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <parameter type-id='28db5c14'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_config_set_rs485' mangled-name='hil_modbus_config_set_rs485' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_set_rs485@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <parameter type-id='dfeae981'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_config_set_turnaround' mangled-name='hil_modbus_config_set_turnaround' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_set_turnaround@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_config_set_latency' mangled-name='hil_modbus_config_set_latency' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_set_latency@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_config_set_gap_checks' mangled-name='hil_modbus_config_set_gap_checks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_set_gap_checks@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_config_set_record_size' mangled-name='hil_modbus_config_set_record_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_set_record_size@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_config_set_capture' mangled-name='hil_modbus_config_set_capture' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_config_set_capture@@LIBHIL_0.1'>
      <parameter type-id='bbc13e42'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/cursor.c' language='LANG_C11'>
    <qualified-type-def type-id='6c9b1d5f' const='yes' id='27ef100f'/>
    <pointer-type-def type-id='27ef100f' size-in-bits='64' id='02566a3f'/>
    <qualified-type-def type-id='c89e8bcf' const='yes' id='fd173a9f'/>
    <pointer-type-def type-id='fd173a9f' size-in-bits='64' id='20916aef'/>
    <pointer-type-def type-id='20916aef' size-in-bits='64' id='09eb141f'/>
    <pointer-type-def type-id='9ee8990e' size-in-bits='64' id='4c2913ac'/>
    <function-decl name='hil_modbus_cursor_new' mangled-name='hil_modbus_cursor_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_new@@LIBHIL_0.1'>
      <parameter type-id='80e45267'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='4c2913ac'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_cursor_free' mangled-name='hil_modbus_cursor_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_free@@LIBHIL_0.1'>
      <parameter type-id='9ee8990e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_cursor_position' mangled-name='hil_modbus_cursor_position' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_position@@LIBHIL_0.1'>
      <parameter type-id='02566a3f'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_modbus_cursor_fd' mangled-name='hil_modbus_cursor_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_fd@@LIBHIL_0.1'>
      <parameter type-id='02566a3f'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='hil_modbus_cursor_poll' mangled-name='hil_modbus_cursor_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_poll@@LIBHIL_0.1'>
      <parameter type-id='9ee8990e'/>
      <parameter type-id='09eb141f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_cursor_next' mangled-name='hil_modbus_cursor_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_next@@LIBHIL_0.1'>
      <parameter type-id='9ee8990e'/>
      <parameter type-id='09eb141f'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_cursor_expect_none' mangled-name='hil_modbus_cursor_expect_none' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_expect_none@@LIBHIL_0.1'>
      <parameter type-id='9ee8990e'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_cursor_expect_retries' mangled-name='hil_modbus_cursor_expect_retries' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_cursor_expect_retries@@LIBHIL_0.1'>
      <parameter type-id='9ee8990e'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/event.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b0'/>
    <function-decl name='hil_modbus_event_kind_name' mangled-name='hil_modbus_event_kind_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_event_kind_name@@LIBHIL_0.1'>
      <parameter type-id='1e5db0b2'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_modbus_event_to_text' mangled-name='hil_modbus_event_to_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_event_to_text@@LIBHIL_0.1'>
      <parameter type-id='20916aef'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_event_to_json' mangled-name='hil_modbus_event_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_event_to_json@@LIBHIL_0.1'>
      <parameter type-id='20916aef'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/master.c' language='LANG_C11'>
    <class-decl name='hil_modbus_master' size-in-bits='87744' is-struct='yes' visibility='default' id='13d12f88'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='wire' type-id='f17eedc1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84416'>
        <var-decl name='free_at' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84480'>
        <var-decl name='exception' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='84544'>
        <var-decl name='reply' type-id='2683e30c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='87680'>
        <var-decl name='reply_gap' type-id='566e3e03' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_modbus_master' type-id='13d12f88' id='e37b33e3'/>
    <qualified-type-def type-id='e37b33e3' const='yes' id='0f469d33'/>
    <pointer-type-def type-id='0f469d33' size-in-bits='64' id='25294e5b'/>
    <pointer-type-def type-id='e37b33e3' size-in-bits='64' id='318bb7ae'/>
    <pointer-type-def type-id='318bb7ae' size-in-bits='64' id='82f1e4cc'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b1'/>
    <class-decl name='hil_port' is-struct='yes' visibility='default' is-declaration-only='yes' id='347f9159'/>
    <function-decl name='hil_modbus_master_open' mangled-name='hil_modbus_master_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_open@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='c7148117'/>
      <parameter type-id='82f1e4cc'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_master_close' mangled-name='hil_modbus_master_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_close@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_master_record' mangled-name='hil_modbus_master_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_record@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <return type-id='80e45267'/>
    </function-decl>
    <function-decl name='hil_modbus_master_exception' mangled-name='hil_modbus_master_exception' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_exception@@LIBHIL_0.1'>
      <parameter type-id='25294e5b'/>
      <return type-id='f0981eec'/>
    </function-decl>
    <function-decl name='hil_modbus_master_request' mangled-name='hil_modbus_master_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_request@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/names.c' language='LANG_C11'>
    <pointer-type-def type-id='2f59afb5' size-in-bits='64' id='32c61ee4'/>
    <pointer-type-def type-id='3b1f62c7' size-in-bits='64' id='58ff3860'/>
    <pointer-type-def type-id='414cf9ef' size-in-bits='64' id='8a3caac4'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b2'/>
    <function-decl name='hil_modbus_table_name' mangled-name='hil_modbus_table_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_table_name@@LIBHIL_0.1'>
      <parameter type-id='414cf9ef'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_modbus_table_parse' mangled-name='hil_modbus_table_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_table_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8a3caac4'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_addressing_parse' mangled-name='hil_modbus_addressing_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_addressing_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='32c61ee4'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_order_parse' mangled-name='hil_modbus_order_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_order_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='58ff3860'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_exception_name' mangled-name='hil_modbus_exception_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_exception_name@@LIBHIL_0.1'>
      <parameter type-id='f0981eec'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/point.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b3'/>
    <function-decl name='hil_modbus_point_encode' mangled-name='hil_modbus_point_encode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_point_encode@@LIBHIL_0.1'>
      <parameter type-id='da4e0861'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='8a121f49'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_point_encode_text' mangled-name='hil_modbus_point_encode_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_point_encode_text@@LIBHIL_0.1'>
      <parameter type-id='da4e0861'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8a121f49'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_point_decode' mangled-name='hil_modbus_point_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_point_decode@@LIBHIL_0.1'>
      <parameter type-id='da4e0861'/>
      <parameter type-id='1b7d11c6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_point_to_json' mangled-name='hil_modbus_point_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_point_to_json@@LIBHIL_0.1'>
      <parameter type-id='da4e0861'/>
      <parameter type-id='1b7d11c6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/record.c' language='LANG_C11'>
    <function-decl name='hil_modbus_record_end' mangled-name='hil_modbus_record_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_record_end@@LIBHIL_0.1'>
      <parameter type-id='80e45267'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_modbus_record_first' mangled-name='hil_modbus_record_first' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_record_first@@LIBHIL_0.1'>
      <parameter type-id='80e45267'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_modbus_record_count' mangled-name='hil_modbus_record_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_record_count@@LIBHIL_0.1'>
      <parameter type-id='80e45267'/>
      <parameter type-id='1e5db0b2'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/requests.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b4'/>
    <function-decl name='hil_modbus_master_read' mangled-name='hil_modbus_master_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_read@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='414cf9ef'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='8a121f49'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_master_write_one' mangled-name='hil_modbus_master_write_one' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_write_one@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='414cf9ef'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='149c6638'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_master_write' mangled-name='hil_modbus_master_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_write@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='414cf9ef'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='1b7d11c6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_master_mask_write' mangled-name='hil_modbus_master_mask_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_mask_write@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='149c6638'/>
      <parameter type-id='149c6638'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_master_write_read' mangled-name='hil_modbus_master_write_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_master_write_read@@LIBHIL_0.1'>
      <parameter type-id='318bb7ae'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='1b7d11c6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='8a121f49'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/selftest.c' language='LANG_C11'>
    <typedef-decl name='hil_modbus_selftest' type-id='b94de458' id='613b81d3'/>
    <qualified-type-def type-id='613b81d3' const='yes' id='9c3207c3'/>
    <pointer-type-def type-id='9c3207c3' size-in-bits='64' id='cbc273cb'/>
    <pointer-type-def type-id='613b81d3' size-in-bits='64' id='6a11ba5e'/>
    <pointer-type-def type-id='6a11ba5e' size-in-bits='64' id='6de8849c'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b5'/>
    <class-decl name='hil_port' is-struct='yes' visibility='default' is-declaration-only='yes' id='347f915a'/>
    <class-decl name='hil_modbus_selftest' is-struct='yes' visibility='default' is-declaration-only='yes' id='b94de458'/>
    <function-decl name='hil_modbus_selftest_run' mangled-name='hil_modbus_selftest_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_selftest_run@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='c7148117'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='6de8849c'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_selftest_free' mangled-name='hil_modbus_selftest_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_selftest_free@@LIBHIL_0.1'>
      <parameter type-id='6a11ba5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_selftest_verdict' mangled-name='hil_modbus_selftest_verdict' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_selftest_verdict@@LIBHIL_0.1'>
      <parameter type-id='cbc273cb'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_selftest_to_json' mangled-name='hil_modbus_selftest_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_selftest_to_json@@LIBHIL_0.1'>
      <parameter type-id='cbc273cb'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/verdict.c' language='LANG_C11'>
    <function-decl name='hil_modbus_bus_check_fault' mangled-name='hil_modbus_bus_check_fault' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_check_fault@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_verdict' mangled-name='hil_modbus_bus_verdict' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_verdict@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_bus_to_json' mangled-name='hil_modbus_bus_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_bus_to_json@@LIBHIL_0.1'>
      <parameter type-id='885c822a'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/wire.c' language='LANG_C11'>
    <function-decl name='hil_modbus_t15' mangled-name='hil_modbus_t15' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_t15@@LIBHIL_0.1'>
      <parameter type-id='8f92235e'/>
      <return type-id='566e3e03'/>
    </function-decl>
    <function-decl name='hil_modbus_t35' mangled-name='hil_modbus_t35' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_t35@@LIBHIL_0.1'>
      <parameter type-id='8f92235e'/>
      <return type-id='566e3e03'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/expect.c' language='LANG_C11'>
    <typedef-decl name='hil_proxy' type-id='05abeb1c' id='0c1089de'/>
    <pointer-type-def type-id='0c1089de' size-in-bits='64' id='a4f93901'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b6'/>
    <function-decl name='hil_proxy_set_one_way' mangled-name='hil_proxy_set_one_way' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_set_one_way@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_proxy_wait_connected' mangled-name='hil_proxy_wait_connected' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_wait_connected@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_window_check' mangled-name='hil_window_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_window_check@@LIBHIL_0.1'>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_expect_connection' mangled-name='hil_proxy_expect_connection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_expect_connection@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='f7108b94'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_check_struck' mangled-name='hil_proxy_check_struck' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_check_struck@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_reconnect_fault_check' mangled-name='hil_reconnect_fault_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_reconnect_fault_check@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_expect_reconnect' mangled-name='hil_proxy_expect_reconnect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_expect_reconnect@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='f7108b94'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_expect_backoff' mangled-name='hil_proxy_expect_backoff' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_expect_backoff@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_proxy' is-struct='yes' visibility='default' is-declaration-only='yes' id='05abeb1c'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/faults.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b7'/>
    <function-decl name='hil_proxy_add_fault' mangled-name='hil_proxy_add_fault' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_add_fault@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='807869d3'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_clear_fault' mangled-name='hil_proxy_clear_fault' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_clear_fault@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_proxy_fault_strikes' mangled-name='hil_proxy_fault_strikes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_fault_strikes@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='f0981eec'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/mark.c' language='LANG_C11'>
    <enum-decl name='hil_proxy_direction' id='1c1961f0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_PROXY_DOWN' value='0'/>
      <enumerator name='HIL_PROXY_UP' value='1'/>
    </enum-decl>
    <typedef-decl name='hil_proxy_direction' type-id='1c1961f0' id='b308705c'/>
    <typedef-decl name='hil_proxy_mark' type-id='e25c9a8c' id='a8af3c26'/>
    <qualified-type-def type-id='a8af3c26' const='yes' id='b360cd56'/>
    <pointer-type-def type-id='b360cd56' size-in-bits='64' id='dd637a34'/>
    <pointer-type-def type-id='a8af3c26' size-in-bits='64' id='917623cb'/>
    <pointer-type-def type-id='917623cb' size-in-bits='64' id='ddfa7b33'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b8'/>
    <class-decl name='hil_proxy_mark' is-struct='yes' visibility='default' is-declaration-only='yes' id='e25c9a8c'/>
    <function-decl name='hil_proxy_mark_new' mangled-name='hil_proxy_mark_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_mark_new@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='b308705c'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='ddfa7b33'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_mark_free' mangled-name='hil_proxy_mark_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_mark_free@@LIBHIL_0.1'>
      <parameter type-id='917623cb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_proxy_mark_fd' mangled-name='hil_proxy_mark_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_mark_fd@@LIBHIL_0.1'>
      <parameter type-id='dd637a34'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='hil_proxy_mark_time' mangled-name='hil_proxy_mark_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_mark_time@@LIBHIL_0.1'>
      <parameter type-id='dd637a34'/>
      <return type-id='566e3e03'/>
    </function-decl>
    <function-decl name='hil_proxy_mark_wait' mangled-name='hil_proxy_mark_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_mark_wait@@LIBHIL_0.1'>
      <parameter type-id='917623cb'/>
      <parameter type-id='f7108b94'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/proxy.c' language='LANG_C11'>
    <qualified-type-def type-id='0c1089de' const='yes' id='80ec926e'/>
    <pointer-type-def type-id='80ec926e' size-in-bits='64' id='386a410c'/>
    <pointer-type-def type-id='a4f93901' size-in-bits='64' id='df54feb1'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7b9'/>
    <function-decl name='hil_proxy_open' mangled-name='hil_proxy_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_open@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='df54feb1'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_close' mangled-name='hil_proxy_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_close@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_proxy_address' mangled-name='hil_proxy_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_address@@LIBHIL_0.1'>
      <parameter type-id='386a410c'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_proxy_port' mangled-name='hil_proxy_port' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_port@@LIBHIL_0.1'>
      <parameter type-id='386a410c'/>
      <return type-id='149c6638'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/record.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='640' id='aa5ff375'>
      <subrange length='80' type-id='f0981eeb' id='b4129fbd'/>
    </array-type-def>
    <enum-decl name='hil_proxy_event_kind' id='c0fccac0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_PROXY_EVENT_OPEN' value='0'/>
      <enumerator name='HIL_PROXY_EVENT_CONNECTED' value='1'/>
      <enumerator name='HIL_PROXY_EVENT_ANSWERED' value='2'/>
      <enumerator name='HIL_PROXY_EVENT_CLOSE' value='3'/>
      <enumerator name='HIL_PROXY_EVENT_UNREACHABLE' value='4'/>
      <enumerator name='HIL_PROXY_EVENT_FAULT' value='5'/>
      <enumerator name='HIL_PROXY_EVENT_STRIKE' value='6'/>
      <enumerator name='HIL_PROXY_EVENT_CLEAR' value='7'/>
      <enumerator name='HIL_PROXY_EVENT_MARK' value='8'/>
    </enum-decl>
    <class-decl name='hil_proxy_event' size-in-bits='1088' is-struct='yes' visibility='default' id='96399fce'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='index' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='5778d0fc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='fault' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='connection' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='opened' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='down' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='up' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='detail' type-id='aa5ff375' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_proxy_event' type-id='96399fce' id='73914ee1'/>
    <typedef-decl name='hil_proxy_event_kind' type-id='c0fccac0' id='5778d0fc'/>
    <qualified-type-def type-id='73914ee1' const='yes' id='fad8c111'/>
    <pointer-type-def type-id='fad8c111' size-in-bits='64' id='1e382fe1'/>
    <pointer-type-def type-id='73914ee1' size-in-bits='64' id='45c7fc04'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ba'/>
    <function-decl name='hil_proxy_event_kind_name' mangled-name='hil_proxy_event_kind_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_event_kind_name@@LIBHIL_0.1'>
      <parameter type-id='5778d0fc'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_proxy_event_to_json' mangled-name='hil_proxy_event_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_event_to_json@@LIBHIL_0.1'>
      <parameter type-id='1e382fe1'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_proxy_next_event' mangled-name='hil_proxy_next_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_next_event@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_proxy_first_event' mangled-name='hil_proxy_first_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_first_event@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_proxy_read_event' mangled-name='hil_proxy_read_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_proxy_read_event@@LIBHIL_0.1'>
      <parameter type-id='a4f93901'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='45c7fc04'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/port/config.c' language='LANG_C11'>
    <enum-decl name='hil_attach' id='313c18ff'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_ATTACH_QUIET' value='0'/>
      <enumerator name='HIL_ATTACH_PULSED' value='1'/>
      <enumerator name='HIL_ATTACH_RESET' value='2'/>
    </enum-decl>
    <enum-decl name='hil_parity' id='e6155ad7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_PARITY_NONE' value='0'/>
      <enumerator name='HIL_PARITY_EVEN' value='1'/>
      <enumerator name='HIL_PARITY_ODD' value='2'/>
    </enum-decl>
    <class-decl name='hil_port_info' size-in-bits='128' is-struct='yes' visibility='default' id='b0503e45'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='has_lines' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='has_baud' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='may_return' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='usb_vid' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='48'>
        <var-decl name='usb_pid' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tty_fd' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='attach' type-id='88714d9b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_port_ops' size-in-bits='576' is-struct='yes' visibility='default' id='5deaa3db'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='version' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='scheme' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='open' type-id='06c05dd5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='close' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fd' type-id='b9b212f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='read' type-id='776fc08e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='write' type-id='f3fdca52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='set_baud' type-id='62859db8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='set_lines' type-id='62859db8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_port_settings' size-in-bits='160' is-struct='yes' visibility='default' id='110fc148'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='parity' type-id='dc840eab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stop_bits' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='lines' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='idle_lines' type-id='f0981eec' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_attach' type-id='313c18ff' id='88714d9b'/>
    <typedef-decl name='hil_parity' type-id='e6155ad7' id='dc840eab'/>
    <typedef-decl name='hil_port_config' type-id='e622fb07' id='1ee20cf0'/>
    <typedef-decl name='hil_port_info' type-id='b0503e45' id='82857586'/>
    <typedef-decl name='hil_port_ops' type-id='5deaa3db' id='2337bb46'/>
    <typedef-decl name='hil_port_settings' type-id='110fc148' id='d5b043c3'/>
    <qualified-type-def type-id='2337bb46' const='yes' id='fb5d1576'/>
    <pointer-type-def type-id='fb5d1576' size-in-bits='64' id='0f889fd4'/>
    <qualified-type-def type-id='d5b043c3' const='yes' id='6d663e13'/>
    <pointer-type-def type-id='6d663e13' size-in-bits='64' id='70f3f3bb'/>
    <pointer-type-def type-id='1ee20cf0' size-in-bits='64' id='a94c9baf'/>
    <pointer-type-def type-id='a94c9baf' size-in-bits='64' id='0898d25f'/>
    <pointer-type-def type-id='82857586' size-in-bits='64' id='50a024d5'/>
    <pointer-type-def type-id='9efbfb11' size-in-bits='64' id='b9b212f5'/>
    <pointer-type-def type-id='479f2789' size-in-bits='64' id='06c05dd5'/>
    <pointer-type-def type-id='ada500fe' size-in-bits='64' id='62859db8'/>
    <pointer-type-def type-id='9fff82ec' size-in-bits='64' id='776fc08e'/>
    <pointer-type-def type-id='faaf6970' size-in-bits='64' id='f3fdca52'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7bb'/>
    <class-decl name='hil_port_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='e622fb07'/>
    <function-decl name='hil_port_config_new' mangled-name='hil_port_config_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_config_new@@LIBHIL_0.1'>
      <parameter type-id='0898d25f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_port_config_free' mangled-name='hil_port_config_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_config_free@@LIBHIL_0.1'>
      <parameter type-id='a94c9baf'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_port_config_set_baud' mangled-name='hil_port_config_set_baud' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_config_set_baud@@LIBHIL_0.1'>
      <parameter type-id='a94c9baf'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_port_config_set_framing' mangled-name='hil_port_config_set_framing' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_config_set_framing@@LIBHIL_0.1'>
      <parameter type-id='a94c9baf'/>
      <parameter type-id='dc840eab'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_port_config_set_idle_lines' mangled-name='hil_port_config_set_idle_lines' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_config_set_idle_lines@@LIBHIL_0.1'>
      <parameter type-id='a94c9baf'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_port_config_add_backend' mangled-name='hil_port_config_add_backend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_config_add_backend@@LIBHIL_0.1'>
      <parameter type-id='a94c9baf'/>
      <parameter type-id='0f889fd4'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-type size-in-bits='64' id='479f2789'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='70f3f3bb'/>
      <parameter type-id='50a024d5'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='ada500fe'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='9fff82ec'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-type>
    <function-type size-in-bits='64' id='9efbfb11'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/port/parity.c' language='LANG_C11'>
    <pointer-type-def type-id='dc840eab' size-in-bits='64' id='7c310ec0'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7bc'/>
    <function-decl name='hil_parity_name' mangled-name='hil_parity_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_parity_name@@LIBHIL_0.1'>
      <parameter type-id='dc840eab'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_parity_parse' mangled-name='hil_parity_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_parity_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7c310ec0'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/port/port.c' language='LANG_C11'>
    <typedef-decl name='hil_port' type-id='347f915b' id='aac11dcd'/>
    <qualified-type-def type-id='aac11dcd' const='yes' id='483b735d'/>
    <pointer-type-def type-id='483b735d' size-in-bits='64' id='2c96c455'/>
    <qualified-type-def type-id='1ee20cf0' const='yes' id='d1386300'/>
    <pointer-type-def type-id='d1386300' size-in-bits='64' id='85c41b1e'/>
    <pointer-type-def type-id='aac11dcd' size-in-bits='64' id='ae4b843e'/>
    <pointer-type-def type-id='ae4b843e' size-in-bits='64' id='74e0eb7c'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7bd'/>
    <class-decl name='hil_port_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='e622fb08'/>
    <class-decl name='hil_port' is-struct='yes' visibility='default' is-declaration-only='yes' id='347f915b'/>
    <function-decl name='hil_port_open' mangled-name='hil_port_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_open@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='85c41b1e'/>
      <parameter type-id='74e0eb7c'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_port_close' mangled-name='hil_port_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_close@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_port_name' mangled-name='hil_port_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_name@@LIBHIL_0.1'>
      <parameter type-id='2c96c455'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_port_get_info' mangled-name='hil_port_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_get_info@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <return type-id='82857586'/>
    </function-decl>
    <function-decl name='hil_port_get_settings' mangled-name='hil_port_get_settings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_get_settings@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <return type-id='d5b043c3'/>
    </function-decl>
    <function-decl name='hil_port_write' mangled-name='hil_port_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_write@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_port_write_count' mangled-name='hil_port_write_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_write_count@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <return type-id='f0981eec'/>
    </function-decl>
    <function-decl name='hil_port_set_baud' mangled-name='hil_port_set_baud' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_set_baud@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_port_set_lines' mangled-name='hil_port_set_lines' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_set_lines@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_port_fd' mangled-name='hil_port_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_fd@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='hil_port_read' mangled-name='hil_port_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_read@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_port_reopen' mangled-name='hil_port_reopen' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_port_reopen@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/power/list.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='768' id='53f428e8'>
      <subrange length='96' type-id='f0981eeb' id='1df62250'/>
    </array-type-def>
    <class-decl name='hil_rail_entry' size-in-bits='2080' is-struct='yes' visibility='default' id='3a81b73c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='uri' type-id='53f428e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='description' type-id='96a7173e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='state' type-id='16b054ec' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_rail_entry' type-id='3a81b73c' id='78bf02f5'/>
    <typedef-decl name='hil_rail_list' type-id='0c8c5540' id='c2afc253'/>
    <qualified-type-def type-id='78bf02f5' const='yes' id='7b55ff05'/>
    <pointer-type-def type-id='7b55ff05' size-in-bits='64' id='5760b6fd'/>
    <qualified-type-def type-id='c2afc253' const='yes' id='58cea0a3'/>
    <pointer-type-def type-id='58cea0a3' size-in-bits='64' id='5646b7ab'/>
    <pointer-type-def type-id='c2afc253' size-in-bits='64' id='c00b50d6'/>
    <pointer-type-def type-id='c00b50d6' size-in-bits='64' id='4dd07cb4'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7be'/>
    <class-decl name='hil_rail_list' is-struct='yes' visibility='default' is-declaration-only='yes' id='0c8c5540'/>
    <function-decl name='hil_rail_list_new' mangled-name='hil_rail_list_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_list_new@@LIBHIL_0.1'>
      <parameter type-id='4dd07cb4'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_list_free' mangled-name='hil_rail_list_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_list_free@@LIBHIL_0.1'>
      <parameter type-id='c00b50d6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_rail_list_count' mangled-name='hil_rail_list_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_list_count@@LIBHIL_0.1'>
      <parameter type-id='5646b7ab'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_rail_list_get' mangled-name='hil_rail_list_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_list_get@@LIBHIL_0.1'>
      <parameter type-id='5646b7ab'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='5760b6fd'/>
    </function-decl>
    <function-decl name='hil_rail_list_to_json' mangled-name='hil_rail_list_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_list_to_json@@LIBHIL_0.1'>
      <parameter type-id='5646b7ab'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/power/rail.c' language='LANG_C11'>
    <pointer-type-def type-id='56bdd8bd' size-in-bits='64' id='a0051f48'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7bf'/>
    <function-decl name='hil_rail_switch' mangled-name='hil_rail_switch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_switch@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_get_status' mangled-name='hil_rail_get_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_get_status@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='a0051f48'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_hold' mangled-name='hil_rail_hold' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_hold@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_lock' mangled-name='hil_rail_lock' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_lock@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_unlock' mangled-name='hil_rail_unlock' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_unlock@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/power/supply.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c0'/>
    <function-decl name='hil_rail_set_volts' mangled-name='hil_rail_set_volts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_set_volts@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_set_amps' mangled-name='hil_rail_set_amps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_set_amps@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_ramp' mangled-name='hil_rail_ramp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_ramp@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_dip' mangled-name='hil_rail_dip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_dip@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='f7108b94'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_measure' mangled-name='hil_rail_measure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_measure@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='4578eb9a'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rail_restore' mangled-name='hil_rail_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rail_restore@@LIBHIL_0.1'>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/board/board.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c1'/>
    <function-decl name='hil_board_set_log' mangled-name='hil_board_set_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_set_log@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_set_baud' mangled-name='hil_board_set_baud' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_set_baud@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_board_set_config' mangled-name='hil_board_set_config' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_set_config@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='93c24f99'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_set_retries' mangled-name='hil_board_set_retries' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_set_retries@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_board_note_erase' mangled-name='hil_board_note_erase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_note_erase@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_board_note_rig_error' mangled-name='hil_board_note_rig_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_note_rig_error@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_board_failed' mangled-name='hil_board_failed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_failed@@LIBHIL_0.1'>
      <parameter type-id='330284c8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='hil_board_to_json' mangled-name='hil_board_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_to_json@@LIBHIL_0.1'>
      <parameter type-id='330284c8'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/board/check.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c2'/>
    <function-decl name='hil_board_check' mangled-name='hil_board_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_check@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='ce8173e2'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/board/drive.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c3'/>
    <function-decl name='hil_board_reset' mangled-name='hil_board_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_reset@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_version' mangled-name='hil_board_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_version@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/board/job.c' language='LANG_C11'>
    <class-decl name='hil_boot_check' is-struct='yes' visibility='default' is-declaration-only='yes' id='53e9fb1e'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c4'/>
    <class-decl name='hil_esp_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8fac584'/>
    <class-decl name='hil_evidence' is-struct='yes' visibility='default' is-declaration-only='yes' id='43d89f8a'/>
    <class-decl name='hil_flash' is-struct='yes' visibility='default' is-declaration-only='yes' id='659b2b20'/>
    <function-decl name='hil_board_flash' mangled-name='hil_board_flash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_flash@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='95811669'/>
      <parameter type-id='290f5795'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_flash_file' mangled-name='hil_board_flash_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_flash_file@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='290f5795'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_last_flash' mangled-name='hil_board_last_flash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_last_flash@@LIBHIL_0.1'>
      <parameter type-id='330284c8'/>
      <return type-id='b0227786'/>
    </function-decl>
    <function-decl name='hil_lease_flash' mangled-name='hil_lease_flash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_flash@@LIBHIL_0.1'>
      <parameter type-id='da33e743'/>
      <parameter type-id='95811669'/>
      <parameter type-id='290f5795'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_lease_flash_file' mangled-name='hil_lease_flash_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_flash_file@@LIBHIL_0.1'>
      <parameter type-id='da33e743'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='290f5795'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/board/judge.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c5'/>
    <function-decl name='hil_board_judge' mangled-name='hil_board_judge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_judge@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='c3a929db'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_recover' mangled-name='hil_board_recover' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_recover@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/board/ports.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c6'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc76'/>
    <function-decl name='hil_board_console' mangled-name='hil_board_console' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_console@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='8d1a2e17'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_port' mangled-name='hil_board_port' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_port@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='8d1a2e17'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_board_boot_offset' mangled-name='hil_board_boot_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_boot_offset@@LIBHIL_0.1'>
      <parameter type-id='330284c8'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_board_disconnect' mangled-name='hil_board_disconnect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_disconnect@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/board/save.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c7'/>
    <function-decl name='hil_board_save' mangled-name='hil_board_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_save@@LIBHIL_0.1'>
      <parameter type-id='fa2fb61d'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/draft.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c8'/>
    <function-decl name='hil_rig_draft' mangled-name='hil_rig_draft' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_draft@@LIBHIL_0.1'>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/environment.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='010d6f82' size-in-bits='infinite' id='1e2e4085'>
      <subrange length='infinite' type-id='f0981eeb' id='031f2035'/>
    </array-type-def>
    <class-decl name='hil_lease' size-in-bits='2432' is-struct='yes' visibility='default' id='8ee0fa83'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='claim' type-id='5f818ac9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='wait' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='moves' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='folder' type-id='d38fa1a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='stub' type-id='240d610a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1696'>
        <var-decl name='owner' type-id='587f89d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='token' type-id='c2acb343' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='evidence' type-id='c6354318' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='expiry' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='released' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='backstop' type-id='4051f5e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='backstop_runs' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='boards' type-id='1e2e4085' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__pid_t' type-id='95e97e5e' id='3629bad8'/>
    <typedef-decl name='hil_board' type-id='b395226d' id='010d6f82'/>
    <typedef-decl name='hil_lease' type-id='8ee0fa83' id='997aed00'/>
    <typedef-decl name='hili_folder' type-id='c661ec5a' id='d38fa1a5'/>
    <typedef-decl name='hili_ticket_stub' type-id='15aea113' id='240d610a'/>
    <typedef-decl name='pid_t' type-id='3629bad8' id='587f89d2'/>
    <qualified-type-def type-id='997aed00' const='yes' id='b8196770'/>
    <pointer-type-def type-id='b8196770' size-in-bits='64' id='29fdb2ae'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7c9'/>
    <class-decl name='hil_evidence' is-struct='yes' visibility='default' is-declaration-only='yes' id='43d89f8b'/>
    <class-decl name='hil_board' is-struct='yes' visibility='default' is-declaration-only='yes' id='b395226d'/>
    <function-decl name='hil_lease_environment' mangled-name='hil_lease_environment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_environment@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hili_folder' is-struct='yes' visibility='default' is-declaration-only='yes' id='c661ec5a'/>
    <class-decl name='hili_ticket_stub' is-struct='yes' visibility='default' is-declaration-only='yes' id='15aea113'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/image.c' language='LANG_C11'>
    <qualified-type-def type-id='010d6f82' const='yes' id='dfab8532'/>
    <pointer-type-def type-id='dfab8532' size-in-bits='64' id='330284c8'/>
    <function-decl name='hil_claim_prefer' mangled-name='hil_claim_prefer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_prefer@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='571078a9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_board_holds' mangled-name='hil_board_holds' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_board_holds@@LIBHIL_0.1'>
      <parameter type-id='330284c8'/>
      <parameter type-id='571078a9'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/lease.c' language='LANG_C11'>
    <qualified-type-def type-id='8c70536e' const='yes' id='8d54cefe'/>
    <pointer-type-def type-id='8d54cefe' size-in-bits='64' id='508197bc'/>
    <pointer-type-def type-id='010d6f82' size-in-bits='64' id='fa2fb61d'/>
    <pointer-type-def type-id='997aed00' size-in-bits='64' id='da33e743'/>
    <pointer-type-def type-id='da33e743' size-in-bits='64' id='e8b54a4b'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ca'/>
    <function-decl name='hil_lease_acquire' mangled-name='hil_lease_acquire' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_acquire@@LIBHIL_0.1'>
      <parameter type-id='508197bc'/>
      <parameter type-id='e8b54a4b'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_lease_release' mangled-name='hil_lease_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_release@@LIBHIL_0.1'>
      <parameter type-id='da33e743'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_lease_count' mangled-name='hil_lease_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_count@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_lease_get' mangled-name='hil_lease_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_get@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='fa2fb61d'/>
    </function-decl>
    <function-decl name='hil_lease_board' mangled-name='hil_lease_board' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_board@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='11dc2c1f'/>
    </function-decl>
    <function-decl name='hil_lease_port' mangled-name='hil_lease_port' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_port@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_lease_evidence' mangled-name='hil_lease_evidence' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_evidence@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <return type-id='c6354318'/>
    </function-decl>
    <function-decl name='hil_lease_rail' mangled-name='hil_lease_rail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_rail@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a7a57d4f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_lease_expiry' mangled-name='hil_lease_expiry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_expiry@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <return type-id='566e3e03'/>
    </function-decl>
    <function-decl name='hil_lease_check' mangled-name='hil_lease_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_check@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_lease_token' mangled-name='hil_lease_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_token@@LIBHIL_0.1'>
      <parameter type-id='29fdb2ae'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_lease_share' mangled-name='hil_lease_share' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_share@@LIBHIL_0.1'>
      <parameter type-id='da33e743'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/offline.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7cb'/>
    <function-decl name='hil_rig_set_offline' mangled-name='hil_rig_set_offline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_set_offline@@LIBHIL_0.1'>
      <parameter type-id='11dc2c1f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rig_set_online' mangled-name='hil_rig_set_online' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_set_online@@LIBHIL_0.1'>
      <parameter type-id='11dc2c1f'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/prepare.c' language='LANG_C11'>
    <function-decl name='hil_lease_prepare' mangled-name='hil_lease_prepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_prepare@@LIBHIL_0.1'>
      <parameter type-id='da33e743'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_lease_move' mangled-name='hil_lease_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_lease_move@@LIBHIL_0.1'>
      <parameter type-id='da33e743'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/report/timeline.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7cc'/>
    <function-decl name='hil_report_timeline_to_json' mangled-name='hil_report_timeline_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_report_timeline_to_json@@LIBHIL_0.1'>
      <parameter type-id='81fa8a86'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/report/webhook.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7cd'/>
    <function-decl name='hil_notice_post' mangled-name='hil_notice_post' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_notice_post@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/select.c' language='LANG_C11'>
    <pointer-type-def type-id='11dc2c1f' size-in-bits='64' id='5299976f'/>
    <pointer-type-def type-id='ac59834d' size-in-bits='64' id='b7e9db25'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ce'/>
    <class-decl name='hil_rig' is-struct='yes' visibility='default' is-declaration-only='yes' id='99755479'/>
    <function-decl name='hil_rig_board_matches' mangled-name='hil_rig_board_matches' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_board_matches@@LIBHIL_0.1'>
      <parameter type-id='11dc2c1f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rig_find_board' mangled-name='hil_rig_find_board' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_find_board@@LIBHIL_0.1'>
      <parameter type-id='5cc2d18a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5299976f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rig_find_bus' mangled-name='hil_rig_find_bus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_find_bus@@LIBHIL_0.1'>
      <parameter type-id='11dc2c1f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b7e9db25'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/stream/config.c' language='LANG_C11'>
    <typedef-decl name='hil_stream_config' type-id='a34e733e' id='4be2f7ed'/>
    <pointer-type-def type-id='4be2f7ed' size-in-bits='64' id='a655fd74'/>
    <pointer-type-def type-id='a655fd74' size-in-bits='64' id='375ddafa'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7cf'/>
    <function-decl name='hil_stream_config_new' mangled-name='hil_stream_config_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_config_new@@LIBHIL_0.1'>
      <parameter type-id='375ddafa'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_stream_config_free' mangled-name='hil_stream_config_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_config_free@@LIBHIL_0.1'>
      <parameter type-id='a655fd74'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_stream_config_set_spool' mangled-name='hil_stream_config_set_spool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_config_set_spool@@LIBHIL_0.1'>
      <parameter type-id='a655fd74'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_stream_config_set_history' mangled-name='hil_stream_config_set_history' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_config_set_history@@LIBHIL_0.1'>
      <parameter type-id='a655fd74'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_stream_config_set_return_time' mangled-name='hil_stream_config_set_return_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_config_set_return_time@@LIBHIL_0.1'>
      <parameter type-id='a655fd74'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='hil_stream_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='a34e733e'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/stream/cursor.c' language='LANG_C11'>
    <typedef-decl name='hil_cursor' type-id='e20d0c4d' id='7e478340'/>
    <typedef-decl name='hil_stream' type-id='4346bc77' id='1b0e423a'/>
    <qualified-type-def type-id='7e478340' const='yes' id='64d73070'/>
    <pointer-type-def type-id='64d73070' size-in-bits='64' id='18c11dae'/>
    <pointer-type-def type-id='7e478340' size-in-bits='64' id='82f5b90d'/>
    <pointer-type-def type-id='82f5b90d' size-in-bits='64' id='4fd27865'/>
    <pointer-type-def type-id='1b0e423a' size-in-bits='64' id='3c1c03c7'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d0'/>
    <function-decl name='hil_cursor_new' mangled-name='hil_cursor_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cursor_new@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='4fd27865'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_cursor_free' mangled-name='hil_cursor_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cursor_free@@LIBHIL_0.1'>
      <parameter type-id='82f5b90d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cursor_offset' mangled-name='hil_cursor_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cursor_offset@@LIBHIL_0.1'>
      <parameter type-id='18c11dae'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_cursor_seek' mangled-name='hil_cursor_seek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cursor_seek@@LIBHIL_0.1'>
      <parameter type-id='82f5b90d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_cursor_fd' mangled-name='hil_cursor_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cursor_fd@@LIBHIL_0.1'>
      <parameter type-id='18c11dae'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='hil_cursor_take' mangled-name='hil_cursor_take' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cursor_take@@LIBHIL_0.1'>
      <parameter type-id='82f5b90d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_cursor_read' mangled-name='hil_cursor_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_cursor_read@@LIBHIL_0.1'>
      <parameter type-id='82f5b90d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_cursor' is-struct='yes' visibility='default' is-declaration-only='yes' id='e20d0c4d'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc77'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/stream/stream.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <enum-decl name='hil_mark_kind' id='6c71ec6a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MARK_NOTE' value='0'/>
      <enumerator name='HIL_MARK_RESET' value='1'/>
      <enumerator name='HIL_MARK_LOADER' value='2'/>
      <enumerator name='HIL_MARK_LOST' value='3'/>
      <enumerator name='HIL_MARK_BACK' value='4'/>
    </enum-decl>
    <class-decl name='hil_mark' size-in-bits='704' is-struct='yes' visibility='default' id='7fc6897a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='c863ffee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='label' type-id='59daf3ef' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_mark' type-id='7fc6897a' id='3d05d79b'/>
    <typedef-decl name='hil_mark_kind' type-id='6c71ec6a' id='c863ffee'/>
    <qualified-type-def type-id='4be2f7ed' const='yes' id='48706b7d'/>
    <pointer-type-def type-id='48706b7d' size-in-bits='64' id='5ff8f9f5'/>
    <pointer-type-def type-id='3d05d79b' size-in-bits='64' id='f5e519c8'/>
    <pointer-type-def type-id='3c1c03c7' size-in-bits='64' id='8d1a2e17'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d1'/>
    <class-decl name='hil_port' is-struct='yes' visibility='default' is-declaration-only='yes' id='347f915c'/>
    <function-decl name='hil_stream_open' mangled-name='hil_stream_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_open@@LIBHIL_0.1'>
      <parameter type-id='ae4b843e'/>
      <parameter type-id='5ff8f9f5'/>
      <parameter type-id='8d1a2e17'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_stream_close' mangled-name='hil_stream_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_close@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_stream_port' mangled-name='hil_stream_port' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_port@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <return type-id='ae4b843e'/>
    </function-decl>
    <function-decl name='hil_stream_end' mangled-name='hil_stream_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_end@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_stream_start' mangled-name='hil_stream_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_start@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_stream_time_of' mangled-name='hil_stream_time_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_time_of@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='566e3e03'/>
    </function-decl>
    <function-decl name='hil_stream_status' mangled-name='hil_stream_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_status@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_stream_connected' mangled-name='hil_stream_connected' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_connected@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='hil_stream_copy' mangled-name='hil_stream_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_copy@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_mark_kind_name' mangled-name='hil_mark_kind_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_mark_kind_name@@LIBHIL_0.1'>
      <parameter type-id='c863ffee'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_stream_mark' mangled-name='hil_stream_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_mark@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='c863ffee'/>
      <parameter type-id='80f4b756'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_stream_mark_count' mangled-name='hil_stream_mark_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_mark_count@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_stream_get_mark' mangled-name='hil_stream_get_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_stream_get_mark@@LIBHIL_0.1'>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='f5e519c8'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/json.c' language='LANG_C11'>
    <typedef-decl name='hil_usb' type-id='49129f3f' id='67b717f0'/>
    <qualified-type-def type-id='67b717f0' const='yes' id='11183c40'/>
    <pointer-type-def type-id='11183c40' size-in-bits='64' id='53271ade'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d2'/>
    <class-decl name='hil_usb' is-struct='yes' visibility='default' is-declaration-only='yes' id='49129f3f'/>
    <function-decl name='hil_usb_to_json' mangled-name='hil_usb_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_to_json@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/latency.c' language='LANG_C11'>
    <class-decl name='hil_usb_device' size-in-bits='576' is-struct='yes' visibility='default' id='11f7a48a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='port' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='bus' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='address' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='vid' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='240'>
        <var-decl name='pid' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='serial' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='manufacturer' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='product' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='speed' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='hub_ports' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='sysfs' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_usb_serial' size-in-bits='448' is-struct='yes' visibility='default' id='7d543eb4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='device' type-id='0bf7f613' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='uri' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tty' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='interface' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='port_number' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='driver' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='by_path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='sysfs' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='hil_usb_device' type-id='11f7a48a' id='fa4ce5fb'/>
    <typedef-decl name='hil_usb_serial' type-id='7d543eb4' id='b6b86a71'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <qualified-type-def type-id='fa4ce5fb' const='yes' id='ff1309ab'/>
    <pointer-type-def type-id='ff1309ab' size-in-bits='64' id='0bf7f613'/>
    <qualified-type-def type-id='b6b86a71' const='yes' id='5b82f0c1'/>
    <pointer-type-def type-id='5b82f0c1' size-in-bits='64' id='fa2141f1'/>
    <pointer-type-def type-id='f0981eec' size-in-bits='64' id='807869d3'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d3'/>
    <function-decl name='hil_usb_get_latency' mangled-name='hil_usb_get_latency' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_get_latency@@LIBHIL_0.1'>
      <parameter type-id='fa2141f1'/>
      <parameter type-id='807869d3'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_set_latency' mangled-name='hil_usb_set_latency' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_set_latency@@LIBHIL_0.1'>
      <parameter type-id='fa2141f1'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/scan.c' language='LANG_C11'>
    <class-decl name='hil_usb_hub_port' size-in-bits='320' is-struct='yes' visibility='default' id='bf3bd9ab'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='hub' type-id='0bf7f613' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='number' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='peer' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sysfs' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_usb_hub_port' type-id='bf3bd9ab' id='c7fa9a22'/>
    <qualified-type-def type-id='c7fa9a22' const='yes' id='aca018d2'/>
    <pointer-type-def type-id='aca018d2' size-in-bits='64' id='b8074e68'/>
    <pointer-type-def type-id='67b717f0' size-in-bits='64' id='70cf16f7'/>
    <pointer-type-def type-id='70cf16f7' size-in-bits='64' id='7300fde7'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d4'/>
    <function-decl name='hil_usb_scan' mangled-name='hil_usb_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_scan@@LIBHIL_0.1'>
      <parameter type-id='7300fde7'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_free' mangled-name='hil_usb_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_free@@LIBHIL_0.1'>
      <parameter type-id='70cf16f7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_usb_device_count' mangled-name='hil_usb_device_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_device_count@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_usb_device_at' mangled-name='hil_usb_device_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_device_at@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='0bf7f613'/>
    </function-decl>
    <function-decl name='hil_usb_device_find' mangled-name='hil_usb_device_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_device_find@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='80f4b756'/>
      <return type-id='0bf7f613'/>
    </function-decl>
    <function-decl name='hil_usb_hub_port_count' mangled-name='hil_usb_hub_port_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_hub_port_count@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_usb_hub_port_at' mangled-name='hil_usb_hub_port_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_hub_port_at@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b8074e68'/>
    </function-decl>
    <function-decl name='hil_usb_hub_port_find' mangled-name='hil_usb_hub_port_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_hub_port_find@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f0981eec'/>
      <return type-id='b8074e68'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/watch.c' language='LANG_C11'>
    <typedef-decl name='hil_usb_watch' type-id='9d5b816b' id='f0f7d4e0'/>
    <pointer-type-def type-id='f0f7d4e0' size-in-bits='64' id='22cee1db'/>
    <pointer-type-def type-id='22cee1db' size-in-bits='64' id='bcadae63'/>
    <class-decl name='hil_cancel' is-struct='yes' visibility='default' is-declaration-only='yes' id='02ff334c'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d5'/>
    <class-decl name='hil_usb_watch' is-struct='yes' visibility='default' is-declaration-only='yes' id='9d5b816b'/>
    <function-decl name='hil_usb_watch_new' mangled-name='hil_usb_watch_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_watch_new@@LIBHIL_0.1'>
      <parameter type-id='bcadae63'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_watch_free' mangled-name='hil_usb_watch_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_watch_free@@LIBHIL_0.1'>
      <parameter type-id='22cee1db'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_usb_watch_wait' mangled-name='hil_usb_watch_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_watch_wait@@LIBHIL_0.1'>
      <parameter type-id='22cee1db'/>
      <parameter type-id='4474d132'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_wait_device' mangled-name='hil_usb_wait_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_wait_device@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_wait_serial' mangled-name='hil_usb_wait_serial' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_wait_serial@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/board/inject/corrupt.c' language='LANG_C11'>
    <enum-decl name='hil_corrupt_mode' id='3e95d403'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_CORRUPT_FLIP' value='0'/>
      <enumerator name='HIL_CORRUPT_TRUNCATE' value='1'/>
      <enumerator name='HIL_CORRUPT_ERASE' value='2'/>
      <enumerator name='HIL_CORRUPT_TEAR' value='3'/>
    </enum-decl>
    <class-decl name='hil_damage' size-in-bits='1408' is-struct='yes' visibility='default' id='05cb7c5e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='partition' type-id='b01d7075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mode' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='summary' type-id='e3204322' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_corrupt_mode' type-id='3e95d403' id='8e3bc20f'/>
    <typedef-decl name='hil_damage' type-id='05cb7c5e' id='5527f3af'/>
    <qualified-type-def type-id='5527f3af' const='yes' id='b41dd59f'/>
    <pointer-type-def type-id='b41dd59f' size-in-bits='64' id='3ff76bef'/>
    <pointer-type-def type-id='8e3bc20f' size-in-bits='64' id='f9f977a8'/>
    <pointer-type-def type-id='5527f3af' size-in-bits='64' id='0d01d324'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d6'/>
    <function-decl name='hil_corrupt_mode_parse' mangled-name='hil_corrupt_mode_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_corrupt_mode_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f9f977a8'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_storage_corrupt' mangled-name='hil_storage_corrupt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_storage_corrupt@@LIBHIL_0.1'>
      <parameter type-id='3fe36e45'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8e3bc20f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='0d01d324'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_damage_to_json' mangled-name='hil_damage_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_damage_to_json@@LIBHIL_0.1'>
      <parameter type-id='3ff76bef'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/backoff.c' language='LANG_C11'>
    <qualified-type-def type-id='566e3e03' const='yes' id='25543913'/>
    <pointer-type-def type-id='25543913' size-in-bits='64' id='fc9614bb'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d7'/>
    <function-decl name='hil_backoff_limits_check' mangled-name='hil_backoff_limits_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backoff_limits_check@@LIBHIL_0.1'>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_backoff_check' mangled-name='hil_backoff_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backoff_check@@LIBHIL_0.1'>
      <parameter type-id='fc9614bb'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/leak.c' language='LANG_C11'>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d8'/>
    <function-decl name='hil_leak_limits_check' mangled-name='hil_leak_limits_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leak_limits_check@@LIBHIL_0.1'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_leak_check' mangled-name='hil_leak_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leak_check@@LIBHIL_0.1'>
      <parameter type-id='505bed1a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/net/leftovers.c' language='LANG_C11'>
    <typedef-decl name='hil_leftover' type-id='7eebcb5c' id='844d8135'/>
    <qualified-type-def type-id='844d8135' const='yes' id='427ccb45'/>
    <pointer-type-def type-id='427ccb45' size-in-bits='64' id='19743fbd'/>
    <pointer-type-def type-id='844d8135' size-in-bits='64' id='c04c953a'/>
    <pointer-type-def type-id='c04c953a' size-in-bits='64' id='c88ea830'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7d9'/>
    <class-decl name='hil_leftover' is-struct='yes' visibility='default' is-declaration-only='yes' id='7eebcb5c'/>
    <function-decl name='hil_leftover_new_program' mangled-name='hil_leftover_new_program' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leftover_new_program@@LIBHIL_0.1'>
      <parameter type-id='c88ea830'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_leftover_new_netem' mangled-name='hil_leftover_new_netem' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leftover_new_netem@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c88ea830'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_leftover_label' mangled-name='hil_leftover_label' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leftover_label@@LIBHIL_0.1'>
      <parameter type-id='19743fbd'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_leftover_remove' mangled-name='hil_leftover_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leftover_remove@@LIBHIL_0.1'>
      <parameter type-id='c04c953a'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_leftover_free' mangled-name='hil_leftover_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leftover_free@@LIBHIL_0.1'>
      <parameter type-id='c04c953a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_leftovers_sweep' mangled-name='hil_leftovers_sweep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_leftovers_sweep@@LIBHIL_0.1'>
      <parameter type-id='787b4c45'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='807869d3'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/attach.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7da'/>
    <function-decl name='hil_evidence_attach' mangled-name='hil_evidence_attach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_attach@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_attach_bytes' mangled-name='hil_evidence_attach_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_attach_bytes@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/capture.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7db'/>
    <class-decl name='hil_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='4346bc78'/>
    <function-decl name='hil_evidence_add_stream' mangled-name='hil_evidence_add_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_add_stream@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='3c1c03c7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/events.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7dc'/>
    <function-decl name='hil_evidence_add' mangled-name='hil_evidence_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_add@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_begin' mangled-name='hil_evidence_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_begin@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_end' mangled-name='hil_evidence_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_end@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_finish' mangled-name='hil_evidence_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_finish@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='e666c0c9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/files.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7dd'/>
    <function-decl name='hil_evidence_new_file' mangled-name='hil_evidence_new_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_new_file@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/journal.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7de'/>
    <function-decl name='hil_evidence_status' mangled-name='hil_evidence_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_status@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/series.c' language='LANG_C11'>
    <typedef-decl name='hil_series' type-id='937592b6' id='210a1c3b'/>
    <pointer-type-def type-id='210a1c3b' size-in-bits='64' id='43492a5c'/>
    <pointer-type-def type-id='43492a5c' size-in-bits='64' id='622dd7c2'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7df'/>
    <class-decl name='hil_series' is-struct='yes' visibility='default' is-declaration-only='yes' id='937592b6'/>
    <function-decl name='hil_series_open' mangled-name='hil_series_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_series_open@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='622dd7c2'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_series_close' mangled-name='hil_series_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_series_close@@LIBHIL_0.1'>
      <parameter type-id='43492a5c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_series_add_samples' mangled-name='hil_series_add_samples' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_series_add_samples@@LIBHIL_0.1'>
      <parameter type-id='43492a5c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_series_add' mangled-name='hil_series_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_series_add@@LIBHIL_0.1'>
      <parameter type-id='43492a5c'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_series_sink' mangled-name='hil_series_sink' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_series_sink@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_series_align' mangled-name='hil_series_align' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_series_align@@LIBHIL_0.1'>
      <parameter type-id='43492a5c'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='566e3e03'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_series_get_trend' mangled-name='hil_series_get_trend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_series_get_trend@@LIBHIL_0.1'>
      <parameter type-id='43492a5c'/>
      <return type-id='ff7dbe75'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/sources.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e0'/>
    <class-decl name='hil_proxy' is-struct='yes' visibility='default' is-declaration-only='yes' id='05abeb1d'/>
    <function-decl name='hil_evidence_add_rail' mangled-name='hil_evidence_add_rail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_add_rail@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='2d9fdaff'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_add_modbus' mangled-name='hil_evidence_add_modbus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_add_modbus@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='80e45267'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_add_proxy' mangled-name='hil_evidence_add_proxy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_add_proxy@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <parameter type-id='a4f93901'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/report/notice.c' language='LANG_C11'>
    <enum-decl name='json_type' naming-typedef-id='cbefe9bb' id='5542efef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='JSON_OBJECT' value='0'/>
      <enumerator name='JSON_ARRAY' value='1'/>
      <enumerator name='JSON_STRING' value='2'/>
      <enumerator name='JSON_INTEGER' value='3'/>
      <enumerator name='JSON_REAL' value='4'/>
      <enumerator name='JSON_TRUE' value='5'/>
      <enumerator name='JSON_FALSE' value='6'/>
      <enumerator name='JSON_NULL' value='7'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='a5d9af20' id='695c114d'>
      <subrange length='15' type-id='f0981eeb' id='8484ba73'/>
    </array-type-def>
    <class-decl name='hil_report' size-in-bits='10688' is-struct='yes' visibility='default' id='0e878c91'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='folder' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='journal' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='header' type-id='090cf73e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='lists' type-id='695c114d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8448'>
        <var-decl name='first' type-id='90e23dba' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8704'>
        <var-decl name='verdict' type-id='90e23dba' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8960'>
        <var-decl name='exit' type-id='90e23dba' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9216'>
        <var-decl name='info' type-id='7ea2a885' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='10304'>
        <var-decl name='held' type-id='a59846be' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='10368'>
        <var-decl name='text' type-id='c2acb343' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='10624'>
        <var-decl name='shortage' type-id='7292109c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_report_info' size-in-bits='1088' is-struct='yes' visibility='default' id='8a5323d2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='label' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='started' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='revision' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='branch' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='host' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='boards' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='state' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='blame' type-id='e666c0c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='events' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='steps' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='failed_steps' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='faults' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='gaps' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='damaged' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='json_t' size-in-bits='128' is-struct='yes' visibility='default' id='f5243228'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='cbefe9bb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='refcount' type-id='8bdf3d15' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_report' type-id='0e878c91' id='c8e61a98'/>
    <typedef-decl name='hil_report_info' type-id='8a5323d2' id='7ea2a885'/>
    <typedef-decl name='hili_pick' type-id='98f720a3' id='a5d9af20'/>
    <typedef-decl name='hili_ref' type-id='0866e91b' id='90e23dba'/>
    <typedef-decl name='hili_run_header' type-id='754701a1' id='090cf73e'/>
    <typedef-decl name='json_t' type-id='f5243228' id='502253d5'/>
    <typedef-decl name='json_type' type-id='5542efef' id='cbefe9bb'/>
    <qualified-type-def type-id='c8e61a98' const='yes' id='67257708'/>
    <pointer-type-def type-id='67257708' size-in-bits='64' id='81fa8a86'/>
    <pointer-type-def type-id='502253d5' size-in-bits='64' id='a59846be'/>
    <qualified-type-def type-id='b59d7dce' volatile='yes' id='8bdf3d15'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e1'/>
    <class-decl name='hili_run_header' is-struct='yes' visibility='default' is-declaration-only='yes' id='754701a1'/>
    <function-decl name='hil_notice_blame' mangled-name='hil_notice_blame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_notice_blame@@LIBHIL_0.1'>
      <parameter type-id='81fa8a86'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='e666c0c9'/>
    </function-decl>
    <function-decl name='hil_notice_compose' mangled-name='hil_notice_compose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_notice_compose@@LIBHIL_0.1'>
      <parameter type-id='81fa8a86'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_notice_compose_exercise' mangled-name='hil_notice_compose_exercise' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_notice_compose_exercise@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hili_ref' is-struct='yes' visibility='default' is-declaration-only='yes' id='0866e91b'/>
    <class-decl name='hili_pick' is-struct='yes' visibility='default' is-declaration-only='yes' id='98f720a3'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/report/page.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e2'/>
    <function-decl name='hil_report_write_html' mangled-name='hil_report_write_html' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_report_write_html@@LIBHIL_0.1'>
      <parameter type-id='81fa8a86'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/report/report.c' language='LANG_C11'>
    <qualified-type-def type-id='7ea2a885' const='yes' id='45ccc4f5'/>
    <pointer-type-def type-id='45ccc4f5' size-in-bits='64' id='c059eb0d'/>
    <pointer-type-def type-id='c8e61a98' size-in-bits='64' id='da303e89'/>
    <pointer-type-def type-id='da303e89' size-in-bits='64' id='1cf29a99'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e3'/>
    <function-decl name='hil_report_open' mangled-name='hil_report_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_report_open@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='1cf29a99'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_report_close' mangled-name='hil_report_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_report_close@@LIBHIL_0.1'>
      <parameter type-id='da303e89'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_report_get_info' mangled-name='hil_report_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_report_get_info@@LIBHIL_0.1'>
      <parameter type-id='81fa8a86'/>
      <return type-id='c059eb0d'/>
    </function-decl>
    <function-decl name='hil_report_to_json' mangled-name='hil_report_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_report_to_json@@LIBHIL_0.1'>
      <parameter type-id='81fa8a86'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/base/parse.c' language='LANG_C11'>
    <type-decl name='long int' size-in-bits='64' id='95e97e60'/>
    <typedef-decl name='__int64_t' type-id='95e97e60' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='hil_time' type-id='9da381c4' id='566e3e03'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <pointer-type-def type-id='566e3e03' size-in-bits='64' id='f7108b94'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e4'/>
    <function-decl name='hil_duration_parse' mangled-name='hil_duration_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_duration_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f7108b94'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_number_parse' mangled-name='hil_number_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_number_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/base/redact.c' language='LANG_C11'>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e5'/>
    <function-decl name='hil_text_redact' mangled-name='hil_text_redact' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_text_redact@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/base/text.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e6'/>
    <function-decl name='hil_text_printable' mangled-name='hil_text_printable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_text_printable@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/esp/config.c' language='LANG_C11'>
    <enum-decl name='hil_esp_phase' id='4af5fd2a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_ESP_COMPARING' value='0'/>
      <enumerator name='HIL_ESP_ERASING' value='1'/>
      <enumerator name='HIL_ESP_WRITING' value='2'/>
      <enumerator name='HIL_ESP_VERIFYING' value='3'/>
      <enumerator name='HIL_ESP_READING' value='4'/>
    </enum-decl>
    <enum-decl name='hil_log_level' id='3836cd21'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_LOG_DEBUG' value='0'/>
      <enumerator name='HIL_LOG_INFO' value='1'/>
      <enumerator name='HIL_LOG_WARNING' value='2'/>
    </enum-decl>
    <enum-decl name='hili_after' id='af3015ed'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HILI_AFTER_UNSET' value='0'/>
      <enumerator name='HILI_AFTER_HARD_RESET' value='1'/>
      <enumerator name='HILI_AFTER_SOFT_RESET' value='2'/>
      <enumerator name='HILI_AFTER_WATCHDOG_RESET' value='3'/>
      <enumerator name='HILI_AFTER_NO_RESET' value='4'/>
      <enumerator name='HILI_AFTER_NO_RESET_STUB' value='5'/>
    </enum-decl>
    <enum-decl name='hili_before' id='e551f372'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HILI_BEFORE_UNSET' value='0'/>
      <enumerator name='HILI_BEFORE_DEFAULT_RESET' value='1'/>
      <enumerator name='HILI_BEFORE_USB_RESET' value='2'/>
      <enumerator name='HILI_BEFORE_NO_RESET' value='3'/>
      <enumerator name='HILI_BEFORE_NO_SYNC' value='4'/>
    </enum-decl>
    <class-decl name='hil_esp_config' size-in-bits='768' is-struct='yes' visibility='default' id='0083b778'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chip' type-id='b8445d46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='before' type-id='bcb81f56' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='after' type-id='2a5d9fa1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flash_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='baud' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='table_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='connect_attempts' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reply_timeout' type-id='566e3e03' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='stub' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='stub_set' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='stub_dir' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='sacrificial' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='456'>
        <var-decl name='force' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='464'>
        <var-decl name='erase_all' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='472'>
        <var-decl name='write_all' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='compress' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='logger' type-id='4f42051d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='progress' type-id='0515f2a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_esp_config' type-id='0083b778' id='6e4080b9'/>
    <typedef-decl name='hil_esp_phase' type-id='4af5fd2a' id='01cd0bd6'/>
    <typedef-decl name='hil_esp_progress_fn' type-id='4e645531' id='0515f2a1'/>
    <typedef-decl name='hil_log_fn' type-id='578d2455' id='787b4c45'/>
    <typedef-decl name='hil_log_level' type-id='3836cd21' id='2e7ecd4d'/>
    <typedef-decl name='hili_after' type-id='af3015ed' id='2a5d9fa1'/>
    <typedef-decl name='hili_before' type-id='e551f372' id='bcb81f56'/>
    <typedef-decl name='hili_logger' type-id='6e08f1fe' id='4f42051d'/>
    <qualified-type-def type-id='6e4080b9' const='yes' id='4206d589'/>
    <pointer-type-def type-id='4206d589' size-in-bits='64' id='93c24f99'/>
    <pointer-type-def type-id='6e4080b9' size-in-bits='64' id='96ef5a0e'/>
    <pointer-type-def type-id='96ef5a0e' size-in-bits='64' id='becae6ac'/>
    <pointer-type-def type-id='d5ff2f85' size-in-bits='64' id='4e645531'/>
    <pointer-type-def type-id='6eec64b9' size-in-bits='64' id='578d2455'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e7'/>
    <class-decl name='hili_logger' is-struct='yes' visibility='default' is-declaration-only='yes' id='6e08f1fe'/>
    <function-decl name='hil_esp_phase_name' mangled-name='hil_esp_phase_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_phase_name@@LIBHIL_0.1'>
      <parameter type-id='01cd0bd6'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_esp_config_new' mangled-name='hil_esp_config_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_new@@LIBHIL_0.1'>
      <parameter type-id='becae6ac'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_config_copy' mangled-name='hil_esp_config_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_copy@@LIBHIL_0.1'>
      <parameter type-id='93c24f99'/>
      <parameter type-id='becae6ac'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_config_free' mangled-name='hil_esp_config_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_free@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_chip' mangled-name='hil_esp_config_set_chip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_chip@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_before' mangled-name='hil_esp_config_set_before' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_before@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_after' mangled-name='hil_esp_config_set_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_after@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_flash_size' mangled-name='hil_esp_config_set_flash_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_flash_size@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_baud' mangled-name='hil_esp_config_set_baud' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_baud@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_connect_attempts' mangled-name='hil_esp_config_set_connect_attempts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_connect_attempts@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_reply_timeout' mangled-name='hil_esp_config_set_reply_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_reply_timeout@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_stub' mangled-name='hil_esp_config_set_stub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_stub@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_stub_dir' mangled-name='hil_esp_config_set_stub_dir' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_stub_dir@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_table_offset' mangled-name='hil_esp_config_set_table_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_table_offset@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_sacrificial' mangled-name='hil_esp_config_set_sacrificial' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_sacrificial@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_force' mangled-name='hil_esp_config_set_force' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_force@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_erase_all' mangled-name='hil_esp_config_set_erase_all' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_erase_all@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_write_all' mangled-name='hil_esp_config_set_write_all' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_write_all@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_compress' mangled-name='hil_esp_config_set_compress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_compress@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_log' mangled-name='hil_esp_config_set_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_log@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='787b4c45'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_esp_config_set_progress' mangled-name='hil_esp_config_set_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_esp_config_set_progress@@LIBHIL_0.1'>
      <parameter type-id='96ef5a0e'/>
      <parameter type-id='0515f2a1'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='d5ff2f85'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='01cd0bd6'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/arguments.c' language='LANG_C11'>
    <typedef-decl name='hil_arguments' type-id='8ec515ad' id='ee5f0d8a'/>
    <qualified-type-def type-id='ee5f0d8a' const='yes' id='0eb08cda'/>
    <pointer-type-def type-id='0eb08cda' size-in-bits='64' id='0fedddd0'/>
    <pointer-type-def type-id='ee5f0d8a' size-in-bits='64' id='d1114ead'/>
    <pointer-type-def type-id='d1114ead' size-in-bits='64' id='a53e9e85'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e8'/>
    <class-decl name='hil_arguments' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ec515ad'/>
    <function-decl name='hil_arguments_new' mangled-name='hil_arguments_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_arguments_new@@LIBHIL_0.1'>
      <parameter type-id='a53e9e85'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_arguments_free' mangled-name='hil_arguments_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_arguments_free@@LIBHIL_0.1'>
      <parameter type-id='d1114ead'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_arguments_count' mangled-name='hil_arguments_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_arguments_count@@LIBHIL_0.1'>
      <parameter type-id='0fedddd0'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_arguments_words' mangled-name='hil_arguments_words' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_arguments_words@@LIBHIL_0.1'>
      <parameter type-id='d1114ead'/>
      <return type-id='9b23c9ad'/>
    </function-decl>
    <function-decl name='hil_arguments_add' mangled-name='hil_arguments_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_arguments_add@@LIBHIL_0.1'>
      <parameter type-id='d1114ead'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/chip.c' language='LANG_C11'>
    <enum-decl name='hil_architecture' id='956bc4f9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_ARCH_LX106' value='0'/>
      <enumerator name='HIL_ARCH_XTENSA' value='1'/>
      <enumerator name='HIL_ARCH_RISCV' value='2'/>
    </enum-decl>
    <class-decl name='hil_chip' size-in-bits='256' is-struct='yes' visibility='default' id='1fef4b25'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='title' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='id' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='bootloader_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='architecture' type-id='a072c8ed' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_architecture' type-id='956bc4f9' id='a072c8ed'/>
    <typedef-decl name='hil_chip' type-id='1fef4b25' id='d7ea33f8'/>
    <qualified-type-def type-id='d7ea33f8' const='yes' id='0ed31148'/>
    <pointer-type-def type-id='0ed31148' size-in-bits='64' id='b8445d46'/>
    <pointer-type-def type-id='b8445d46' size-in-bits='64' id='7f9f1104'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7e9'/>
    <function-decl name='hil_chip_at' mangled-name='hil_chip_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_chip_at@@LIBHIL_0.1'>
      <parameter type-id='b59d7dce'/>
      <return type-id='b8445d46'/>
    </function-decl>
    <function-decl name='hil_chip_by_id' mangled-name='hil_chip_by_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_chip_by_id@@LIBHIL_0.1'>
      <parameter type-id='95e97e5e'/>
      <return type-id='b8445d46'/>
    </function-decl>
    <function-decl name='hil_chip_by_name' mangled-name='hil_chip_by_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_chip_by_name@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <return type-id='b8445d46'/>
    </function-decl>
    <function-decl name='hil_chip_parse' mangled-name='hil_chip_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_chip_parse@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7f9f1104'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_flash_size_bytes' mangled-name='hil_flash_size_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_size_bytes@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='hil_flash_size_name' mangled-name='hil_flash_size_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_flash_size_name@@LIBHIL_0.1'>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/load.c' language='LANG_C11'>
    <typedef-decl name='hil_partitions' type-id='8a0b87f8' id='762ddd69'/>
    <qualified-type-def type-id='762ddd69' const='yes' id='3fc7b4f9'/>
    <pointer-type-def type-id='3fc7b4f9' size-in-bits='64' id='3a61a829'/>
    <pointer-type-def type-id='762ddd69' size-in-bits='64' id='861212ee'/>
    <pointer-type-def type-id='861212ee' size-in-bits='64' id='d2738a8c'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ea'/>
    <class-decl name='hil_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ce4f357'/>
    <function-decl name='hil_image_load' mangled-name='hil_image_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_image_load@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0ea44b98'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_partitions_load' mangled-name='hil_partitions_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_load@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='d2738a8c'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_partitions_save' mangled-name='hil_partitions_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_save@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/otadata.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='136' id='b01d7075'>
      <subrange length='17' type-id='f0981eeb' id='888ad0ed'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='64' id='8e100159'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <enum-decl name='hil_ota_state' id='60e77872'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_OTA_NEW' value='0'/>
      <enumerator name='HIL_OTA_PENDING_VERIFY' value='1'/>
      <enumerator name='HIL_OTA_VALID' value='2'/>
      <enumerator name='HIL_OTA_INVALID' value='3'/>
      <enumerator name='HIL_OTA_ABORTED' value='4'/>
      <enumerator name='HIL_OTA_UNDEFINED' value='5'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='59ceae86' size-in-bits='66880' id='2bb5a395'>
      <subrange length='95' type-id='f0981eeb' id='1dedd38b'/>
    </array-type-def>
    <class-decl name='hil_ota_entry' size-in-bits='96' is-struct='yes' visibility='default' id='5954ccac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sequence' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='state' type-id='03c25766' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='usable' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_partition' size-in-bits='384' is-struct='yes' visibility='default' id='d839335b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='subtype' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='subtype_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='encrypted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='readonly' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_partitions' size-in-bits='66944' is-struct='yes' visibility='default' id='8a0b87f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='2bb5a395' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hili_partition_row' size-in-bits='704' is-struct='yes' visibility='default' id='9018a1f3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='partition' type-id='6590f2e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='name' type-id='b01d7075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='520'>
        <var-decl name='type_name' type-id='8e100159' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='584'>
        <var-decl name='subtype_name' type-id='8e100159' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='line' type-id='f0981eec' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_ota_entry' type-id='5954ccac' id='fafe3743'/>
    <typedef-decl name='hil_ota_state' type-id='60e77872' id='03c25766'/>
    <typedef-decl name='hil_partition' type-id='d839335b' id='6590f2e0'/>
    <typedef-decl name='hili_partition_row' type-id='9018a1f3' id='59ceae86'/>
    <qualified-type-def type-id='6590f2e0' const='yes' id='7eb8b6b0'/>
    <pointer-type-def type-id='7eb8b6b0' size-in-bits='64' id='16c7746e'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7eb'/>
    <function-decl name='hil_otadata_entry' mangled-name='hil_otadata_entry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_otadata_entry@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='f0981eec'/>
      <return type-id='fafe3743'/>
    </function-decl>
    <function-decl name='hil_otadata_active' mangled-name='hil_otadata_active' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_otadata_active@@LIBHIL_0.1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='hil_otadata_boot_choice' mangled-name='hil_otadata_boot_choice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_otadata_boot_choice@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='f0981eec'/>
      <return type-id='16c7746e'/>
    </function-decl>
    <function-decl name='hil_otadata_select' mangled-name='hil_otadata_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_otadata_select@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='03c25766'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/partitions_csv.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ec'/>
    <function-decl name='hil_partitions_to_csv' mangled-name='hil_partitions_to_csv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_partitions_to_csv@@LIBHIL_0.1'>
      <parameter type-id='3a61a829'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/plan_files.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ed'/>
    <function-decl name='hil_plan_add_file' mangled-name='hil_plan_add_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_add_file@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_add_path' mangled-name='hil_plan_add_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_add_path@@LIBHIL_0.1'>
      <parameter type-id='4b19407e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/unwind.c' language='LANG_C11'>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <class-decl name='hil_backtrace' is-struct='yes' visibility='default' is-declaration-only='yes' id='d149e7c4'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ee'/>
    <class-decl name='hil_symbols' is-struct='yes' visibility='default' is-declaration-only='yes' id='1d8112de'/>
    <function-decl name='hil_backtrace_unwind_riscv' mangled-name='hil_backtrace_unwind_riscv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_backtrace_unwind_riscv@@LIBHIL_0.1'>
      <parameter type-id='85c628e9'/>
      <parameter type-id='af40bd2a'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/plan_check.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7ef'/>
    <function-decl name='hil_plan_check' mangled-name='hil_plan_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_check@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_check_board' mangled-name='hil_plan_check_board' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_check_board@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='b8445d46'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_plan_check_table' mangled-name='hil_plan_check_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_plan_check_table@@LIBHIL_0.1'>
      <parameter type-id='571078a9'/>
      <parameter type-id='3a61a829'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/access.c' language='LANG_C11'>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f0'/>
    <function-decl name='hil_usb_explain_access' mangled-name='hil_usb_explain_access' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_explain_access@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/sysfs.c' language='LANG_C11'>
    <function-decl name='hil_usb_path_within' mangled-name='hil_usb_path_within' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_path_within@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/base/names.c' language='LANG_C11'>
    <function-decl name='hil_version' mangled-name='hil_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_version@@LIBHIL_0.1'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_result_name' mangled-name='hil_result_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_result_name@@LIBHIL_0.1'>
      <parameter type-id='c3a929db'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_blame_name' mangled-name='hil_blame_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_blame_name@@LIBHIL_0.1'>
      <parameter type-id='e666c0c9'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_blame_exit_status' mangled-name='hil_blame_exit_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_blame_exit_status@@LIBHIL_0.1'>
      <parameter type-id='e666c0c9'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/console/expect.c' language='LANG_C11'>
    <enum-decl name='hil_syntax' id='92a38101'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_LITERAL' value='0'/>
      <enumerator name='HIL_REGEX' value='1'/>
    </enum-decl>
    <class-decl name='hil_match' size-in-bits='192' is-struct='yes' visibility='default' id='85655598'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='start' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='end' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='group_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_expect' type-id='aeff21cf' id='4bb5a907'/>
    <typedef-decl name='hil_match' type-id='85655598' id='71223be3'/>
    <typedef-decl name='hil_syntax' type-id='92a38101' id='9674b18d'/>
    <qualified-type-def type-id='4bb5a907' const='yes' id='c2eb9717'/>
    <pointer-type-def type-id='c2eb9717' size-in-bits='64' id='15df1507'/>
    <qualified-type-def type-id='71223be3' const='yes' id='d48fbc13'/>
    <pointer-type-def type-id='d48fbc13' size-in-bits='64' id='d7454dbb'/>
    <pointer-type-def type-id='4bb5a907' size-in-bits='64' id='8eb18b14'/>
    <pointer-type-def type-id='8eb18b14' size-in-bits='64' id='df7e329a'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f1'/>
    <function-decl name='hil_expect_new' mangled-name='hil_expect_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_new@@LIBHIL_0.1'>
      <parameter type-id='df7e329a'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_expect_free' mangled-name='hil_expect_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_free@@LIBHIL_0.1'>
      <parameter type-id='8eb18b14'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_expect_add' mangled-name='hil_expect_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_add@@LIBHIL_0.1'>
      <parameter type-id='8eb18b14'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_expect_reject' mangled-name='hil_expect_reject' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_reject@@LIBHIL_0.1'>
      <parameter type-id='8eb18b14'/>
      <parameter type-id='9674b18d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_expect_set_all' mangled-name='hil_expect_set_all' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_set_all@@LIBHIL_0.1'>
      <parameter type-id='8eb18b14'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_expect_matched' mangled-name='hil_expect_matched' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_matched@@LIBHIL_0.1'>
      <parameter type-id='15df1507'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='hil_expect_match' mangled-name='hil_expect_match' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_match@@LIBHIL_0.1'>
      <parameter type-id='15df1507'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='d7454dbb'/>
    </function-decl>
    <function-decl name='hil_expect_group' mangled-name='hil_expect_group' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_group@@LIBHIL_0.1'>
      <parameter type-id='15df1507'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_expect_group_name' mangled-name='hil_expect_group_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_group_name@@LIBHIL_0.1'>
      <parameter type-id='15df1507'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_expect_origin' mangled-name='hil_expect_origin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_origin@@LIBHIL_0.1'>
      <parameter type-id='15df1507'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='hil_expect_gaps' mangled-name='hil_expect_gaps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_expect_gaps@@LIBHIL_0.1'>
      <parameter type-id='15df1507'/>
      <return type-id='f0981eec'/>
    </function-decl>
    <class-decl name='hil_expect' is-struct='yes' visibility='default' is-declaration-only='yes' id='aeff21cf'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/modbus/map.c' language='LANG_C11'>
    <enum-decl name='hil_modbus_addressing' id='75c96911'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MODBUS_ADDRESSING_UNSTATED' value='0'/>
      <enumerator name='HIL_MODBUS_ADDRESSING_ZERO' value='1'/>
      <enumerator name='HIL_MODBUS_ADDRESSING_ONE' value='2'/>
      <enumerator name='HIL_MODBUS_ADDRESSING_MODICON' value='3'/>
    </enum-decl>
    <enum-decl name='hil_modbus_order' id='4f1e062b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MODBUS_ORDER_UNSTATED' value='0'/>
      <enumerator name='HIL_MODBUS_ORDER_ABCD' value='1'/>
      <enumerator name='HIL_MODBUS_ORDER_CDAB' value='2'/>
      <enumerator name='HIL_MODBUS_ORDER_BADC' value='3'/>
      <enumerator name='HIL_MODBUS_ORDER_DCBA' value='4'/>
    </enum-decl>
    <enum-decl name='hil_modbus_type' id='8c953891'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_MODBUS_TYPE_BOOL' value='0'/>
      <enumerator name='HIL_MODBUS_TYPE_UINT16' value='1'/>
      <enumerator name='HIL_MODBUS_TYPE_INT16' value='2'/>
      <enumerator name='HIL_MODBUS_TYPE_UINT32' value='3'/>
      <enumerator name='HIL_MODBUS_TYPE_INT32' value='4'/>
      <enumerator name='HIL_MODBUS_TYPE_UINT64' value='5'/>
      <enumerator name='HIL_MODBUS_TYPE_INT64' value='6'/>
      <enumerator name='HIL_MODBUS_TYPE_FLOAT32' value='7'/>
      <enumerator name='HIL_MODBUS_TYPE_FLOAT64' value='8'/>
      <enumerator name='HIL_MODBUS_TYPE_STRING' value='9'/>
    </enum-decl>
    <class-decl name='hil_modbus_point' size-in-bits='448' is-struct='yes' visibility='default' id='cf57e8ec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='line' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='address' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='table' type-id='414cf9ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='start' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='count' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='type' type-id='486ecfbd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='order' type-id='3b1f62c7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='read_only' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='initial' type-id='1b7d11c6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_modbus_addressing' type-id='75c96911' id='2f59afb5'/>
    <typedef-decl name='hil_modbus_order' type-id='4f1e062b' id='3b1f62c7'/>
    <typedef-decl name='hil_modbus_point' type-id='cf57e8ec' id='08ab4d41'/>
    <typedef-decl name='hil_modbus_type' type-id='8c953891' id='486ecfbd'/>
    <qualified-type-def type-id='08ab4d41' const='yes' id='1794d691'/>
    <pointer-type-def type-id='1794d691' size-in-bits='64' id='da4e0861'/>
    <pointer-type-def type-id='da4e0861' size-in-bits='64' id='f3d70e11'/>
    <pointer-type-def type-id='c408a641' size-in-bits='64' id='00918502'/>
    <pointer-type-def type-id='00918502' size-in-bits='64' id='0d149df8'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f2'/>
    <function-decl name='hil_modbus_map_load' mangled-name='hil_modbus_map_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_map_load@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='2f59afb5'/>
      <parameter type-id='3b1f62c7'/>
      <parameter type-id='0d149df8'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_map_free' mangled-name='hil_modbus_map_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_map_free@@LIBHIL_0.1'>
      <parameter type-id='00918502'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_modbus_map_size' mangled-name='hil_modbus_map_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_map_size@@LIBHIL_0.1'>
      <parameter type-id='ca295f01'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_modbus_map_point' mangled-name='hil_modbus_map_point' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_map_point@@LIBHIL_0.1'>
      <parameter type-id='ca295f01'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='da4e0861'/>
    </function-decl>
    <function-decl name='hil_modbus_map_find' mangled-name='hil_modbus_map_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_map_find@@LIBHIL_0.1'>
      <parameter type-id='ca295f01'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f3d70e11'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_modbus_map_summary' mangled-name='hil_modbus_map_summary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_map_summary@@LIBHIL_0.1'>
      <parameter type-id='ca295f01'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_modbus_map_to_json' mangled-name='hil_modbus_map_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_modbus_map_to_json@@LIBHIL_0.1'>
      <parameter type-id='ca295f01'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/claim.c' language='LANG_C11'>
    <enum-decl name='hil_check' id='bb71a986'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='HIL_CHECK_NONE' value='0'/>
      <enumerator name='HIL_CHECK_QUICK' value='1'/>
      <enumerator name='HIL_CHECK_FULL' value='2'/>
    </enum-decl>
    <typedef-decl name='hil_check' type-id='bb71a986' id='ce8173e2'/>
    <typedef-decl name='hil_claim' type-id='2830ab81' id='8c70536e'/>
    <typedef-decl name='hil_evidence' type-id='43d89f8c' id='465de1a3'/>
    <typedef-decl name='hil_rig' type-id='9975547a' id='82a41434'/>
    <qualified-type-def type-id='82a41434' const='yes' id='2bb586a4'/>
    <pointer-type-def type-id='2bb586a4' size-in-bits='64' id='5cc2d18a'/>
    <pointer-type-def type-id='8c70536e' size-in-bits='64' id='5f818ac9'/>
    <pointer-type-def type-id='5f818ac9' size-in-bits='64' id='3beda359'/>
    <pointer-type-def type-id='465de1a3' size-in-bits='64' id='c6354318'/>
    <class-decl name='hil_cancel' is-struct='yes' visibility='default' is-declaration-only='yes' id='02ff334d'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f3'/>
    <class-decl name='hil_evidence' is-struct='yes' visibility='default' is-declaration-only='yes' id='43d89f8c'/>
    <class-decl name='hil_rig' is-struct='yes' visibility='default' is-declaration-only='yes' id='9975547a'/>
    <function-decl name='hil_claim_new' mangled-name='hil_claim_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_new@@LIBHIL_0.1'>
      <parameter type-id='3beda359'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_claim_free' mangled-name='hil_claim_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_free@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_check' mangled-name='hil_claim_set_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_check@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='ce8173e2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_label' mangled-name='hil_claim_set_label' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_label@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_log' mangled-name='hil_claim_set_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_log@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='787b4c45'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_limit' mangled-name='hil_claim_set_limit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_limit@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='566e3e03'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_cancel' mangled-name='hil_claim_set_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_cancel@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='89df4f91'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_evidence' mangled-name='hil_claim_set_evidence' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_evidence@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='c6354318'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_even_offline' mangled-name='hil_claim_set_even_offline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_even_offline@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_set_even_unrecorded' mangled-name='hil_claim_set_even_unrecorded' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_set_even_unrecorded@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_claim_add' mangled-name='hil_claim_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_add@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='5cc2d18a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_claim_add_port' mangled-name='hil_claim_add_port' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_claim_add_port@@LIBHIL_0.1'>
      <parameter type-id='5f818ac9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <class-decl name='hil_claim' is-struct='yes' visibility='default' is-declaration-only='yes' id='2830ab81'/>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/evidence/open.c' language='LANG_C11'>
    <qualified-type-def type-id='465de1a3' const='yes' id='53ea62b3'/>
    <pointer-type-def type-id='53ea62b3' size-in-bits='64' id='b2f936db'/>
    <pointer-type-def type-id='c6354318' size-in-bits='64' id='37d8c7b6'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f4'/>
    <function-decl name='hil_evidence_open' mangled-name='hil_evidence_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_open@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='37d8c7b6'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_join' mangled-name='hil_evidence_join' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_join@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='37d8c7b6'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_evidence_retain' mangled-name='hil_evidence_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_retain@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <return type-id='c6354318'/>
    </function-decl>
    <function-decl name='hil_evidence_close' mangled-name='hil_evidence_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_close@@LIBHIL_0.1'>
      <parameter type-id='c6354318'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_evidence_path' mangled-name='hil_evidence_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_evidence_path@@LIBHIL_0.1'>
      <parameter type-id='b2f936db'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/rig/status.c' language='LANG_C11'>
    <class-decl name='hil_board_counts' size-in-bits='96' is-struct='yes' visibility='default' id='55efc602'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='jobs' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rig_errors' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='erases' type-id='f0981eec' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hil_job' size-in-bits='384' is-struct='yes' visibility='default' id='6e002e16'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='label' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pid' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='holding' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='orphaned' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='240'>
        <var-decl name='nested' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='since' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='what' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_board_counts' type-id='55efc602' id='a37b3797'/>
    <typedef-decl name='hil_job' type-id='6e002e16' id='10f38415'/>
    <typedef-decl name='hil_rig_status' type-id='585e6dba' id='470ff313'/>
    <qualified-type-def type-id='10f38415' const='yes' id='577a5ee5'/>
    <pointer-type-def type-id='577a5ee5' size-in-bits='64' id='84a33fdd'/>
    <qualified-type-def type-id='470ff313' const='yes' id='52c45063'/>
    <pointer-type-def type-id='52c45063' size-in-bits='64' id='940a62eb'/>
    <pointer-type-def type-id='470ff313' size-in-bits='64' id='cb8c2ba8'/>
    <pointer-type-def type-id='cb8c2ba8' size-in-bits='64' id='efa87da6'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f5'/>
    <class-decl name='hil_rig' is-struct='yes' visibility='default' is-declaration-only='yes' id='9975547b'/>
    <class-decl name='hil_rig_status' is-struct='yes' visibility='default' is-declaration-only='yes' id='585e6dba'/>
    <function-decl name='hil_rig_status_read' mangled-name='hil_rig_status_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_read@@LIBHIL_0.1'>
      <parameter type-id='5cc2d18a'/>
      <parameter type-id='efa87da6'/>
      <parameter type-id='4474d132'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_rig_status_free' mangled-name='hil_rig_status_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_free@@LIBHIL_0.1'>
      <parameter type-id='cb8c2ba8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_rig_status_job' mangled-name='hil_rig_status_job' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_job@@LIBHIL_0.1'>
      <parameter type-id='940a62eb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='84a33fdd'/>
    </function-decl>
    <function-decl name='hil_rig_status_holder' mangled-name='hil_rig_status_holder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_holder@@LIBHIL_0.1'>
      <parameter type-id='940a62eb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='84a33fdd'/>
    </function-decl>
    <function-decl name='hil_rig_status_waiter' mangled-name='hil_rig_status_waiter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_waiter@@LIBHIL_0.1'>
      <parameter type-id='940a62eb'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='84a33fdd'/>
    </function-decl>
    <function-decl name='hil_rig_status_offline' mangled-name='hil_rig_status_offline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_offline@@LIBHIL_0.1'>
      <parameter type-id='940a62eb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='84a33fdd'/>
    </function-decl>
    <function-decl name='hil_rig_status_offline_by_hand' mangled-name='hil_rig_status_offline_by_hand' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_offline_by_hand@@LIBHIL_0.1'>
      <parameter type-id='940a62eb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='hil_rig_board_counts' mangled-name='hil_rig_board_counts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_board_counts@@LIBHIL_0.1'>
      <parameter type-id='11dc2c1f'/>
      <return type-id='a37b3797'/>
    </function-decl>
    <function-decl name='hil_rig_status_to_json' mangled-name='hil_rig_status_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_rig_status_to_json@@LIBHIL_0.1'>
      <parameter type-id='940a62eb'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/select.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <class-decl name='hil_usb_location' size-in-bits='320' is-struct='yes' visibility='default' id='8a8d86a7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='interface' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='port_number' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='hil_usb_location' type-id='8a8d86a7' id='a5c0fe6e'/>
    <pointer-type-def type-id='c894953d' size-in-bits='64' id='d8e6b335'/>
    <pointer-type-def type-id='fa2141f1' size-in-bits='64' id='9d5aabc1'/>
    <pointer-type-def type-id='a5c0fe6e' size-in-bits='64' id='2727a42f'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f6'/>
    <function-decl name='hil_usb_select' mangled-name='hil_usb_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_select@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9d5aabc1'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_count_matches' mangled-name='hil_usb_count_matches' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_count_matches@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_matches' mangled-name='hil_usb_matches' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_matches@@LIBHIL_0.1'>
      <parameter type-id='fa2141f1'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_usb_locate' mangled-name='hil_usb_locate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_locate@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='2727a42f'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/usb/serial.c' language='LANG_C11'>
    <function-decl name='hil_usb_serial_count' mangled-name='hil_usb_serial_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_serial_count@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='hil_usb_serial_at' mangled-name='hil_usb_serial_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_usb_serial_at@@LIBHIL_0.1'>
      <parameter type-id='53271ade'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='fa2141f1'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../../libhil/format/elf_file.c' language='LANG_C11'>
    <pointer-type-def type-id='af40bd2a' size-in-bits='64' id='e2e98700'/>
    <class-decl name='hil_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5ccd7f7'/>
    <function-decl name='hil_symbols_open' mangled-name='hil_symbols_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_symbols_open@@LIBHIL_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e2e98700'/>
      <parameter type-id='b1a2b2b7'/>
      <return type-id='c3a929db'/>
    </function-decl>
    <function-decl name='hil_symbols_close' mangled-name='hil_symbols_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_symbols_close@@LIBHIL_0.1'>
      <parameter type-id='af40bd2a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='hil_symbols_sha256' mangled-name='hil_symbols_sha256' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_symbols_sha256@@LIBHIL_0.1'>
      <parameter type-id='af40bd2a'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='hil_symbols_compare' mangled-name='hil_symbols_compare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='hil_symbols_compare@@LIBHIL_0.1'>
      <parameter type-id='af40bd2a'/>
      <parameter type-id='80f4b756'/>
      <return type-id='eb9666e9'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
