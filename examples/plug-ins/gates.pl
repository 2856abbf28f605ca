# A generator: a wall across each tile, with one opening.
use strict;
use warnings;
use lib '.';
use Outrider;

sub wall {
    my ($from, $to, $z) = @_;
    return { name => 'wall', position => [($from + $to) / 2, 2, $z], size => [$to - $from, 4, 1] };
}

Outrider::serve({ params => { opening => { default => 2, min => 0.2, max => 6, unit => 'm' } } }, sub {
    my ($tile, $params) = @{ $_[0] }{qw(tile params)};
    my ($z, $middle, $half) = ($tile->{zStart} + 30 + rand(30), rand(0.6) - 0.3, $params->{opening} / 2);
    my ($left, $right) = @{ $tile->{x} };
    return { obstacles => [wall($left - 1, $middle - $half, $z), wall($middle + $half, $right + 1, $z)] };
});
