# Outrider's JSON Lines protocol, for the Perl examples.
package Outrider;
use strict;
use warnings;
use JSON::PP;

# Each line must be flushed, or Outrider never sees it.
$| = 1;

sub write_line { print encode_json(shift), "\n" }

# Casts a ray or tests a box, during a call.
sub query {
    my ($name, @arguments) = @_;
    write_line({ query => $name, arguments => \@arguments });
    my $reply = decode_json(scalar <STDIN>);
    die $reply->{error} if exists $reply->{error};
    return $reply->{result};
}

# Answers "describe" with the declaration, and every other call with what the function returns.
sub serve {
    my ($declaration, $function) = @_;
    while (my $line = <STDIN>) {
        my $request = decode_json($line);
        srand($request->{seed});
        write_line({ result => $request->{call} eq 'describe' ? $declaration : scalar $function->($request) });
    }
}

1;
