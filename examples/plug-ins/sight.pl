# A metric: how far the player sees along the middle of the corridor.
use strict;
use warnings;
use lib '.';
use Outrider;

Outrider::serve({ unit => 'm' }, sub {
    my $tile = $_[0]{tile};
    my $length = $tile->{zEnd} - $tile->{zStart};
    my $eye = [($tile->{corridor}[0] + $tile->{corridor}[1]) / 2, $tile->{player}{height}, $tile->{zStart}];
    my $hit = Outrider::query('raycast', $eye, [0, 0, 1], $length);
    return $hit ? $hit->{distance} : $length;
});
