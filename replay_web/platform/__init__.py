"""What every feature stands on: storage, identity, HTTP and languages."""
