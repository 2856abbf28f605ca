# A detector: flags a stretch if something tall stands between its edges.
use strict;
use warnings;
use lib '.';
use Outrider;

Outrider::serve({ params => { height => { default => 2, min => 0, max => 10, unit => 'm' } } }, sub {
    my ($stretch, $params) = @{ $_[0] }{qw(stretch params)};
    my ($left, $right, $start, $end) = (@{ $stretch->{x} }, $stretch->{zStart}, $stretch->{zEnd});
    my $center = [($left + $right) / 2, $params->{height} + 5, ($start + $end) / 2];
    my $touched = Outrider::query('overlap', $center, [$right - $left, 10, $end - $start]);
    return @$touched ? JSON::PP::true : JSON::PP::false;
});
