"""What sites were seen to do, held against what their policies say."""
