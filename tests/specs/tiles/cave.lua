-- `start` puts the map here.
return {}
