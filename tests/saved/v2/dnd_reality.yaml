# tabletop-odds run dnd_reality -f <this file>
{fights: 100, seed: 2}
