"""fuse_mount.py hung|ceph FOLDER COMMAND...: runs the command while FOLDER is a FUSE mount.

`hung` takes requests and never replies, so that a caller cannot even be killed. `ceph` has one
folder, alice, under a root with the attributes of a CephFS quota. Run it in a private namespace.
"""

import ctypes
import errno
import os
import struct
import subprocess
import sys
import threading

LOOKUP, FORGET, GETATTR, STATFS, GETXATTR, INIT, BATCH_FORGET = 1, 2, 3, 17, 22, 26, 42
ROOT, ALICE = 1, 2
ATTRIBUTES = {
    ROOT: {b"ceph.quota.max_bytes": b"1048576", b"ceph.dir.rbytes": b"1000000",
           b"ceph.dir.rentries": b"9"},
    ALICE: {b"ceph.quota.max_files": b"100", b"ceph.dir.rbytes": b"2048",
            b"ceph.dir.rentries": b"7"},
}


def folder_status(node):
    return struct.pack("6Q10I", node, 0, 0, 0, 0, 0, 0, 0, 0, 0o40755, 2, 0, 0, 0, 4096, 0)


def ceph_reply(opcode, node, body):
    """Bytes, or an error number."""
    if opcode == LOOKUP:
        entry = struct.pack("4Q2I", ALICE, 0, 0, 0, 0, 0) + folder_status(ALICE)
        return entry if (node, body) == (ROOT, b"alice\0") else errno.ENOENT
    if opcode == GETATTR:
        return bytes(16) + folder_status(node)
    if opcode == STATFS:
        return struct.pack("5Q4I24x", 256, 11, 11, 0, 0, 4096, 255, 4096, 0)
    if opcode == GETXATTR:
        return ATTRIBUTES[node].get(body[8:-1], errno.ENODATA)
    return errno.ENOSYS


def serve(device, is_hung):
    while True:
        request = os.read(device, 1 << 20)
        _, opcode, unique, node = struct.unpack_from("IIQQ", request)
        if opcode == INIT:
            reply = struct.pack("4I2HI", 7, 22, 0, 0, 0, 0, 4096)
        elif is_hung or opcode in (FORGET, BATCH_FORGET):
            continue
        else:
            reply = ceph_reply(opcode, node, request[40:])
        error, data = (-reply, b"") if isinstance(reply, int) else (0, reply)
        os.write(device, struct.pack("IiQ", 16 + len(data), error, unique) + data)


def main(mode, folder, *command):
    device = os.open("/dev/fuse", os.O_RDWR)
    options = f"fd={device},rootmode=40000,user_id=0,group_id=0,allow_other".encode()
    kind = b"fuse.ceph-fuse" if mode == "ceph" else b"fuse"
    if ctypes.CDLL(None, use_errno=True).mount(b"test", os.fsencode(folder), kind, 0, options):
        sys.exit(f"mount: {os.strerror(ctypes.get_errno())}")
    threading.Thread(target=serve, args=(device, mode == "hung"), daemon=True).start()
    child = subprocess.Popen(command)
    try:
        os._exit(child.wait(timeout=20))
    except subprocess.TimeoutExpired:
        child.kill()
        os._exit(124)


if __name__ == "__main__":
    main(*sys.argv[1:])
