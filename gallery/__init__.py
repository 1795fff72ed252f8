"""What the collection holds: items, pictures, subjects, their import and their pages."""
