"""What each action of the climb asks of the GM, and which command comes of it. No module here knows a screen."""
