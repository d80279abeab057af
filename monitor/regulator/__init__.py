"""What a regulator acts with: reports, evidence packs and cases."""
