"""Types that let a kernel work on several numbers at once."""
