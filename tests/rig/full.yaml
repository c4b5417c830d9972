# Every key that a rig file can have.
version: 1
x-usual: &usual
  chip: esp32c3
  baud: 74880
boards:
  c3-a:
    <<: *usual
    port: usb:1-2.3
  gateway:
    <<: *usual
    chip: ESP32-S3
    tags: [rs485, smoke]
    port: usb:1-2.4
    console: usb-serial:A50285BI
    flash_baud: 2000000
    idle: {dtr: asserted, rts: released}
    sacrificial: true
    rail:
      uri: scpi://127.0.0.1:5025/1
      volts: 3.3
      max_volts: 3.6
      off_time: 250ms
      banner: Grüße
    buses:
      field:
        port: usb:1-2.1
        baud: 9600
        parity: even
        stop_bits: 2
        echo: true
      aux: /dev/ttyS1
    instruments:
      logic:
        uri: sigrok:fx2lafw
        options: {rate: 24MHz}
    known_good: /srv/images/good
    min_firmware: 1.10
    adapter: {model: "0403:6001", latency: 1ms}
    erase: [nvs, coredump]
    on_claim: [/srv/hooks/wipe, --all]
    retries: 1
  nucleo:
    chip: STM32F4
    port: rfc2217://127.0.0.1:4000
    rail:
      uri: command:relayctl
      arguments: [--channel, 2, "{action}"]
    commands:
      flash:
        run: [openocd, -c, "program {{image}} verify exit"]
        timeout: 2m
        blame: {1: rig, timeout: rig, other: unknown}
      reset: {run: [pyocd, reset], banner: Booting, blame: rig}
      version: {run: ./version.sh, pattern: 'v(\S+)'}
