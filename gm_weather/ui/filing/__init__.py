"""Opening, saving and recovering, as the GM meets them."""
