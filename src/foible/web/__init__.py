"""The page that `foible serve` opens."""
