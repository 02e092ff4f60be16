"""The Authorship workspace's answer to “did this person write it?”"""
