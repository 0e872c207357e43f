# Follows a script and all that it starts, and asks Sengi before each system call that the filter stops. It ends with
# the last of those processes, and they die if it ends first. See Tracer.java for what is said on stdin and stdout.
my ($sys_ptrace, $sys_wait4, $script) = map { $_ + 0 } @ARGV;
my ($CONTINUE, $SEIZE, $LISTEN, $GET_SYSCALL_INFO) = (7, 0x4206, 0x4208, 0x420e);
my ($FORK, $VFORK, $CLONE, $EXEC, $SECCOMP, $STOP) = (1, 2, 3, 4, 7, 128);
my ($EXIT_KILLS, $ALL_THREADS, $SIGTRAP, $INFO_BYTES) = (1 << 20, 0x40000000, 5, 88);

$0 = "sengi: tracer of $script";
$SIG{$_} = 'IGNORE' for qw(HUP INT QUIT PIPE);

my $options = $EXIT_KILLS;
$options |= 1 << $_ for $FORK, $VFORK, $CLONE, $EXEC, $SECCOMP;
syscall($sys_ptrace, $SEIZE, $script, 0, $options) == 0 or exit 1;
syswrite STDOUT, 'y';

my ($started, $released);
my $status = pack 'L', 0;
while ((my $thread = syscall $sys_wait4, -1, $status, $ALL_THREADS, 0) > 0) {
    my ($state, $signal, $event) = unpack 'C3', $status;
    next if $state != 0x7f;    # It has ended, and not just stopped.
    if ($event == $EXEC && !$started++) {
        syswrite STDOUT, 'y';
    } elsif ($event == $SECCOMP && $started && !$released) {
        my $info = "\0" x $INFO_BYTES;
        syscall $sys_ptrace, $GET_SYSCALL_INFO, $thread, $INFO_BYTES, $info;
        syswrite STDOUT, pack 'Q>*', $thread, unpack 'x4 L x16 Q7', $info;
        sysread STDIN, my $answer, 1 or exit 1;
        $released = $answer eq 'r';
    }
    my $suspended = $event == $STOP && $signal != $SIGTRAP;
    syscall $sys_ptrace, $suspended ? $LISTEN : $CONTINUE, $thread, 0, $event ? 0 : $signal;
}
