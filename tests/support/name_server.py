"""name_server.py LISTEN_ADDRESS NAME ADDRESS: a DNS server that knows one IPv4 address."""

import socket
import struct
import sys

HEADER_SIZE = 12
TYPE_A = b"\0\1"


def answer(query: bytes, name: str, address: str) -> bytes:
    end_of_name = query.index(0, HEADER_SIZE) + 1
    question = query[HEADER_SIZE : end_of_name + 4]
    known = question[:-5] == b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
    records = [b"\xc0\x0c" + struct.pack("!HHIH", 1, 1, 60, 4) + socket.inet_aton(address)]
    records *= known and question[-4:-2] == TYPE_A
    return query[:2] + struct.pack("!5H", 0x8180 if known else 0x8183, 1, len(records), 0, 0) + question + b"".join(records)


if __name__ == "__main__":
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as server:
        server.bind((sys.argv[1], 53))
        print("listening", flush=True)
        while True:
            asked, client = server.recvfrom(512)
            server.sendto(answer(asked, *sys.argv[2:]), client)
