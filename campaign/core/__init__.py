"""What every change goes through: the write boundary, commands, the ledger, dice and due work."""
