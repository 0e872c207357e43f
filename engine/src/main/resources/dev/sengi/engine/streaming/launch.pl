# Becomes a script whose system calls stop at a filter, once trace.pl has attached. See Tracer.java.
# It fails silently: Sengi then starts the script in the ordinary way.
my ($sys_prctl, $sys_seccomp) = map { $_ + 0 } splice @ARGV, 0, 2;
my $filter = pack 'H*', shift;
my ($PR_SET_PTRACER, $PR_SET_NO_NEW_PRIVS, $SET_MODE_FILTER, $FLAG_SPEC_ALLOW) = (0x59616d61, 38, 1, 4);

# Perl's own variables were hidden from this process, and are the script's.
delete $ENV{PERL_BADLANG};
/^SENGI_HIDDEN_(.*)/s and $ENV{$1} = delete $ENV{$_} for keys %ENV;

syscall $sys_prctl, $PR_SET_PTRACER, getppid, 0, 0, 0;
syswrite STDOUT, 'y';
sysread STDIN, my $attached, 1 or exit 1;

my $program = pack 'S x6 P', length($filter) / 8, $filter;
my $install = sub { syscall($sys_seccomp, $SET_MODE_FILTER, $FLAG_SPEC_ALLOW, $program) == 0 };
# Only a privileged process may have a filter and still gain privileges.
$install->() or syscall($sys_prctl, $PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && $install->() or exit 1;
exec { $ARGV[0] } @ARGV;
exit 1;
