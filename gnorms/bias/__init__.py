"""Whether women and men are answered differently (Field and Tsvetkov, 2020)."""
