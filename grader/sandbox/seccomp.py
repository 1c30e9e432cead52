"""Seccomp: the kernel refuses every system call outside an allow-list."""

import ctypes
import errno
import fcntl
import os
import socket
import struct
import termios

from grader.sandbox import libc

_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir umask fsync fdatasync
    mmap munmap mremap mprotect madvise brk mbind membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    recvfrom sendto getsockname nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid exit exit_group
"""
_CHANGING_FILES = """
    open openat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate
"""
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_EQUAL, _MASKED_EQUAL = 4, 7
_CLONE_THREAD = 0x10000
_OPEN_TO_WRITE = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC
_SET_SECCOMP, _FILTER_MODE = 22, 2


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("a", ctypes.c_uint64),
        ("b", ctypes.c_uint64),
    )


def _rules(may_write: bool) -> list[tuple[str, list[tuple[int, ...]]]]:
    names = _ALLOWED + _CHANGING_FILES if may_write else _ALLOWED
    # Not F_SETOWN, which sends signals, nor locks, which other processes would feel.
    descriptor_commands = ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD_CLOEXEC")
    terminal_commands = (termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX, termios.TCGETS)
    rules: list[tuple[str, list[tuple[int, ...]]]] = [(name, []) for name in names.split()]
    rules += [("fcntl", [(1, _EQUAL, getattr(fcntl, name))]) for name in descriptor_commands]
    rules += [("ioctl", [(1, _EQUAL, command)]) for command in terminal_commands]
    rules += [
        ("clone", [(0, _MASKED_EQUAL, _CLONE_THREAD, _CLONE_THREAD)]),
        ("prlimit64", [(0, _EQUAL, 0), (2, _EQUAL, 0)]),
        # For asyncio. A stream pair, unlike a datagram pair, can send only to itself.
        ("socketpair", [(0, _EQUAL, socket.AF_UNIX), (1, _MASKED_EQUAL, 15, socket.SOCK_STREAM)]),
    ]
    if not may_write:
        rules += [("open", [(1, _MASKED_EQUAL, _OPEN_TO_WRITE, 0)])]
        rules += [("openat", [(2, _MASKED_EQUAL, _OPEN_TO_WRITE, 0)])]
    return rules


class Seccomp:
    """Raises OSError where libseccomp is missing. The filter is compiled once, for all workers."""

    def __init__(self, may_write: bool) -> None:
        library = ctypes.CDLL("libseccomp.so.2")
        library.seccomp_init.restype = ctypes.c_void_p
        context = ctypes.c_void_p(library.seccomp_init(_ERRNO | errno.EPERM))

        def add(action: int, name: str, conditions: list[tuple[int, ...]]) -> None:
            number = library.seccomp_syscall_resolve_name(name.encode())
            array = (_Comparison * len(conditions))(*(_Comparison(*c) for c in conditions))
            # A negative number is a call that this processor does not have.
            if number >= 0:
                _check(library.seccomp_rule_add_array(context, action, number, len(array), array))

        for name, conditions in _rules(may_write):
            add(_ALLOW, name, conditions)
        # Its flags cannot be inspected. Told that it is missing, the C library uses clone.
        add(_ERRNO | errno.ENOSYS, "clone3", [])
        reader, writer = os.pipe()
        _check(library.seccomp_export_bpf(context, writer))
        os.close(writer)
        library.seccomp_release(context)
        with open(reader, "rb") as pipe:
            program = pipe.read()
        self._program = ctypes.create_string_buffer(program, len(program))

    def restrict(self) -> None:
        header = struct.pack("HP", len(self._program) // 8, ctypes.addressof(self._program))
        libc.prctl(_SET_SECCOMP, _FILTER_MODE, header)


def _check(status: int) -> None:
    if status < 0:
        raise OSError(-status, f"libseccomp: {os.strerror(-status)}")
