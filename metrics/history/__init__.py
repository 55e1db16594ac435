"""Line items across filings: versions, vantage dates and derived quarters."""
