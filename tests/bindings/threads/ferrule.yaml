sources: meeting.f90
nogil: true
