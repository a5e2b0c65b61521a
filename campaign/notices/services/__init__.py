"""Being told: `outbox` writes notices with the act that causes them, and `sending` sends them later."""
