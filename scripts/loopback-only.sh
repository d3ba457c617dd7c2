#!/bin/sh
# Inside a new network namespace: brings its loopback device up, then runs the command.
set -eu
if command -v ip >/dev/null; then
	ip link set lo up
else
	python3 -c 'import fcntl, socket, struct
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))'
fi
exec "$@"
