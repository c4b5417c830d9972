#!/bin/busybox sh
# The guest's first process: takes the host's files as its root, then runs the jobs that the tests
# name on the console. KERNEL, SHARED and RULES are host paths, which /settings defines.
set -eu
. /settings
/bin/busybox --install -s /bin
for module in /modules/*; do insmod "$module"; done

share() { mount -t 9p -o "trans=virtio,version=9p2000.L,msize=512000,$1" "$2" "$3"; }
mkdir /host /changes /new
share ro,cache=loose host /host
mount -t tmpfs tmpfs /changes
mkdir /changes/upper /changes/work
mount -t overlay -o lowerdir=/host,upperdir=/changes/upper,workdir=/changes/work overlay /new
mount -t proc proc /new/proc
mount -t sysfs sysfs /new/sys
mount -t devtmpfs devtmpfs /new/dev
mount -t tmpfs -o mode=755 tmpfs /new/run
mkdir -p /new/dev/pts /new/run/udev/rules.d /new/usr/lib/modules "/new$SHARED"
mkdir -m 1777 /new/run/lock /new/dev/shm
mount -t devpts devpts /new/dev/pts
mount --bind "/new$KERNEL/lib/modules" /new/usr/lib/modules
share cache=none shared "/new$SHARED"
ln -s /proc/self/fd /new/dev/fd
cp "/new$RULES" /new/run/udev/rules.d
cp /bin/busybox /new/run
ip link set lo up
ip address add 127.0.0.2/8 dev lo # With 127.0.0.1 alone, AI_ADDRCONFIG finds no IPv4.

export PATH=/usr/sbin:/usr/bin:/sbin:/bin
exec switch_root /new /bin/sh -euc '
    /lib/systemd/systemd-udevd --daemon
    modprobe usbcore autosuspend=-1
    # The controllers come in this order so that their bus numbers are fixed.
    modprobe -a cp210x ch341 ftdi_sio cdc_acm xhci_pci uhci_hcd
    echo 1209 0001 >/sys/bus/usb-serial/drivers/generic/new_id
    for hub in 1-1.8 3-1; do
        until [ -e /sys/bus/usb/devices/$hub:1.0/$hub-port2 ]; do sleep 0.1; done
    done
    until udevadm settle; do /run/busybox usleep 50000; done
    : >"$0/ready"
    while read -r job; do sh "$0/$job/run" & done
' "$SHARED/vm"
