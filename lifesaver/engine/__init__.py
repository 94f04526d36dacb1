"""Life itself: rules, boards, aging and cycle detection. It knows no screen, file or clock."""
