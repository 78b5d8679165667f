"""Turn what the code did into verdicts, and keep them up to date."""
