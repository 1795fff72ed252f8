"""What curators use: the admin of the collection, uploads and catalogue imports."""
